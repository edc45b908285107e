include("formats.inc")
report("*a* **b** _c_ __d__ **bold *nested* text** snake_case 2 * 3 \\*escaped\\* and a -- dash")
