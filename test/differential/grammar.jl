# What generated programs are made of. `<kind>` stands for an expression of that kind, `<=kind>` for
# a variable, `<block>` for statements and `<body>` for those of a loop, whose counter is `<new>`.
#
# Every rule keeps three promises: it terminates, it keeps collections small, and the language fixes
# its result to the last bit. It may throw.

struct Kind
    variables::Vector{String}
    leaves::Vector{String}
    rules::Vector{String}
end

rules(text::String) = String[strip(rule) for rule in split(text, r"\n| ¦ "; keepempty=false)]
Kind(variables::String, leaves::String, text::String) = Kind(split(variables), rules(leaves), rules(text))

const KINDS = Dict{String,Kind}(
    "small" => Kind("", "0 ¦ 1 ¦ 2 ¦ 3 ¦ 5 ¦ 9 ¦ 17 ¦ 40", "(<int> & 7) ¦ length(<=ints>) ¦ mod(<int>, 35)"),
    "width" => Kind("", "Int8 ¦ UInt8 ¦ Int16 ¦ UInt16 ¦ Int32 ¦ UInt32 ¦ UInt64 ¦ Int128 ¦ UInt128", ""),
    "operator" => Kind("", "+ ¦ - ¦ * ¦ & ¦ | ¦ xor ¦ min ¦ max", ""),
    "order" => Kind("", "< ¦ <= ¦ == ¦ != ¦ > ¦ >= ¦ ===", ""),
    "index" => Kind("", "1 ¦ 2 ¦ <counter> ¦ <counter>", """
        <counter> ¦ <counter> + 1 ¦ <counter> - 1 ¦ end ¦ mod1(<int>, max(end, 1)) ¦ mod1(<int>, max(end, 1))
        mod1(<counter>, max(end, 1)) ¦ min(<counter>, end) ¦ end - <counter> + 1 ¦ 2 * <counter>"""),
    "range" => Kind("", "1:3 ¦ 1:9 ¦ 2:5 ¦ eachindex(<=ints>) ¦ eachindex(<=floats>)", """
        1:<small> ¦ <small>:<small> ¦ <small>:-1:1 ¦ 1:2:<small> ¦ 2:length(<=ints>) ¦ Base.OneTo(<small>)
        1:length(<=floats>)-1 ¦ axes(<=grid>, 1) ¦ typemax(Int)-2:typemax(Int) ¦ length(<=ints>):-1:1"""),
    "int" => Kind("i j n", """
        0 ¦ 1 ¦ -1 ¦ 2 ¦ 7 ¦ 64 ¦ -13 ¦ 1000003 ¦ typemax(Int) ¦ typemin(Int) ¦ <counter> ¦ <counter>""", """
        (<int> + <int>) ¦ (<int> - <int>) ¦ (<int> * <int>) ¦ (<operator>)(<int>, <int>) ¦ abs(<int>)
        div(<int>, <int> | 1) ¦ rem(<int>, <int> | 1) ¦ fld(<int>, 7) ¦ mod(<int>, -5) ¦ cld(<int>, <int>)
        (<int> << (<int> % 70)) ¦ (<int> >> <small>) ¦ (<int> >>> (<int> % 70)) ¦ (<int>)^3 ¦ (~<int>)
        count_ones(<int>) ¦ leading_zeros(<int>) ¦ bitrotate(<int>, <small>) ¦ flipsign(<int>, <int>)
        (<bool> ? <int> : <int>) ¦ ifelse(<bool>, <int>, <int>) ¦ Int(<bool>) ¦ (<narrow> % Int)
        Base.checked_add(<int>, <small>) ¦ trunc(Int, clamp(finite(<float>), -1e9, 1e9))
        <=ints>[<index>] ¦ <=ints>[<index>] ¦ <ints>[<index>] ¦ sum(<ints>) ¦ length(<ints>) ¦ get(<ints>, <int>, 3)
        <=grid>[<index>, <index>] ¦ <pair>[1] ¦ <triple>[mod1(<int>, 3)] ¦ <point>.x ¦ <cell>.count
        something(<maybe>, <int>) ¦ weigh(<any>) ¦ weigh(<number>) ¦ get(<=table>, <int> & 7, 0) ¦ length(<text>)
        (x -> x * <int> + <int>)(<int>) ¦ <function>(<int>) ¦ rate() ¦ scaled(<int>; by=<int>) ¦ total(<triple>...)
        sum(x * <int> for x in <range> if x != <int>; init=0) ¦ foldl(<operator>, <ints>; init=<int>)
        count(isodd, <ints>) ¦ (let x = <int>; x * x - <int> end) ¦ <call> ¦ <call> ¦ weigh(shared)
        (try <int> catch; <int> end) ¦ (typed::Int) ¦ Ref(<int>)[] ¦ (; a=<int>, b=<float>).a"""),
    "narrow" => Kind("w", "0x7f ¦ Int8(-128) ¦ typemax(UInt64) ¦ Int32(7) ¦ (Int128(3) << 70)", """
        (<int> % <width>) ¦ (<narrow> % <width>) ¦ (<operator>)((<int> % <width>), <narrow> % UInt8)
        (-<narrow>) ¦ (<narrow> >> <small>) ¦ (<narrow> << <small>) ¦ bswap(<narrow>)
        (let x = <narrow>; x * x + div(x, x | one(x)) end) ¦ widemul(<int>, <int>)"""),
    "float" => Kind("f g", "0.0 ¦ -0.0 ¦ 1.5 ¦ -2.25 ¦ 0.1 ¦ 1e300 ¦ 5e-324 ¦ Inf ¦ NaN ¦ 3.0 ¦ 7.0", """
        (<float> + <float>) ¦ (<float> - <float>) ¦ (<float> * <float>) ¦ (<float> / <float>) ¦ (<int> / 3)
        sqrt(abs(<float>)) ¦ floor(<float>) ¦ round(<float>) ¦ min(<float>, <float>) ¦ max(<float>, <float>)
        fma(<float>, <float>, <float>) ¦ Float64(<int>) ¦ Float64(<narrow>) ¦ Float64(<number>) ¦ (-(<float>))
        Float64(Float32(<float>) * Float32(<int>)) ¦ Float64(Float16(<float>) + Float16(<small>))
        (<bool> ? <float> : <float>) ¦ <=floats>[<index>] ¦ <=floats>[<index>] ¦ <pair>[2] ¦ <point>.y
        real(complex(<float>, <float>) * complex(<float>, 2.0)) ¦ (<float> * <bool>)"""),
    "bool" => Kind("b", "true ¦ false ¦ isodd(<counter>)", """
        (<int> <order> <int>) ¦ (<int> <order> <int>) ¦ (<float> <order> <float>) ¦ (<int> <order> <float>)
        (<narrow> <order> <int>) ¦ (<number> <order> <number>) ¦ (<bool> && <bool>) ¦ (<bool> || <bool>) ¦ (!<bool>)
        iseven(<int>) ¦ isnan(<float>) ¦ (<maybe> === nothing) ¦ (<any> isa Number) ¦ (<number> isa Int)
        isequal(<pair>, <pair>) ¦ (<triple> === <triple>) ¦ (<cell> === <cell>) ¦ (<int> in <ints>)
        haskey(<=table>, <small>) ¦ (<text> < <text>) ¦ any(>(<int>), <ints>) ¦ (0 <= <int> < 9)
        (<=ints> === <=ints>) ¦ isless(<float>, <float>)"""),
    "number" => Kind("u", "1 ¦ 2.5", """
        (<bool> ? <int> : <float>) ¦ (<number> + <number>) ¦ (<number> * 2) ¦ <int> ¦ <float> ¦ <=mixed>[<index>]"""),
    "maybe" => Kind("m", "nothing ¦ 4", """
        (<bool> ? <int> : nothing) ¦ findfirst(iseven, <ints>) ¦ <cell>.extra ¦ get(<=table>, <small>, nothing)"""),
    "any" => Kind("a", "nothing ¦ missing ¦ :name ¦ 'c' ¦ 3", """
        <int> ¦ <float> ¦ <narrow> ¦ <maybe> ¦ <point> ¦ <pair> ¦ <text> ¦ <cell> ¦ (<bool> ? <any> : <any>)
        <=bag>[<index>] ¦ <cell>.item ¦ shared ¦ (<int> + (<bool> ? missing : 1))"""),
    "pair" => Kind("t", "(1, 2.0)", "(<int>, <float>) ¦ (<bool> ? <pair> : <pair>) ¦ (<pair> .+ <int>)"),
    "triple" => Kind("r", "(1, 2, 3)", """
        (<int>, <int>, <int>) ¦ ntuple(x -> x * <int>, 3) ¦ map(<operator>, <triple>, <triple>) ¦ reverse(<triple>)
        Base.setindex(<triple>, <int>, mod1(<int>, 3)) ¦ (divrem(<int>, 7)..., <int>)"""),
    "point" => Kind("p", "Point(1, 2.0, \"p\")", """
        Point(<int>, <float>, <text>) ¦ (<bool> ? <point> : <point>) ¦ <cell>.point ¦ <=points>[<index>]"""),
    "cell" => Kind("c d", "Cell(1) ¦ Cell(8)", "Cell(<int>) ¦ (<bool> ? <cell> : <cell>) ¦ something(<cell>.next, <cell>)"),
    "text" => Kind("s", "\"\" ¦ \"text\" ¦ \"añ∀\"", "string(<int>) ¦ first(<text> * <text>, 9) ¦ <point>.label"),
    "function" => Kind("h", "abs ¦ identity ¦ (x -> x + 1)", """
        (x -> x + <int>) ¦ (x -> (<=int> += x)) ¦ (<bool> ? abs : (-)) ¦ Base.Fix1(<operator>, <int>)"""),
    "ints" => Kind("v z", "[3, 1, 4, 1, 5] ¦ collect(1:9) ¦ collect(-20:20) ¦ fill(2, 70)", """
        [<int>, <int>, <int>] ¦ [<int>] ¦ Int[<int> + x for x in <range>] ¦ (<ints> .* <int> .+ 1) ¦ copy(<ints>)
        view(viewed(<=ints>), 2:length(<=ints>)) ¦ view(<=grid>, 2, :) ¦ <=grid>[:, <index>] ¦ reverse(<ints>)
        map(x -> x - <int>, <ints>) ¦ filter(isodd, <ints>) ¦ sort(<ints>) ¦ zeros(Int, <small>) ¦ <cell>.items"""),
    "floats" => Kind("fx fy", "[0.5, -1.0, 2.0] ¦ collect(1.0:41.0) ¦ ones(9)", """
        [<float>, <float>] ¦ (<floats> .* <float>) ¦ (<ints> ./ 2) ¦ fill(<float>, <small>)"""),
    "grid" => Kind("q", "[1 2 3; 4 5 6] ¦ reshape(collect(1:81), 9, 9) ¦ ones(Int, 40, 3)", ""),
    "mixed" => Kind("um", "Union{Int,Float64}[1, 2.5, 3, 4, -0.0]", ""),
    "bag" => Kind("ab", "Any[1, 2.0, \"three\", nothing] ¦ Any[1, 2, 3, 4, 5, 6, 7, 8, 9.0]", ""),
    "points" => Kind("ps", "[Point(k, k / 2, string(k)) for k in 1:5]", ""),
    "table" => Kind("dt", "Dict(1 => 2, 3 => 4) ¦ Dict{Int,Int}()", ""),
)

const SIMPLE_STATEMENTS = rules("""
    <=int> = <int> ¦ <=int> += <int> ¦ <=int> += <int> ¦ <=float> = <float> ¦ <=float> += <float> ¦ <=bool> = <bool>
    <=narrow> = <narrow> ¦ <=number> = <number> ¦ <=maybe> = <maybe> ¦ <=any> = <any> ¦ <=text> = <text>
    <=pair> = <pair> ¦ <=triple> = <triple> ¦ <=point> = <point> ¦ <=cell> = <cell> ¦ <=function> = <function>
    <=ints> = <ints> ¦ <=floats> = <floats> ¦ <=int>, <=float> = <pair> ¦ <=int>, <=int> = <int>, <int>
    <=ints>[<index>] = <int> ¦ <=ints>[<index>] += <int> ¦ <=floats>[<index>] = <float> ¦ <=ints> .+= <int>
    <=ints>[<counter>] = <=ints>[<index>] + <=int> ¦ <=floats>[<counter>] += <=floats>[<index>] * 0.5
    <=int> += <=ints>[<counter>] ¦ <=grid>[<counter>, <index>] += <=int> ¦ <=grid>[<index>, <index>] = <int>
    <=mixed>[<index>] = <number> ¦ <=bag>[<index>] = <any> ¦ <=points>[<index>] = <point>
    grow!(<=ints>, <int>) ¦ shrink!(<=ints>) ¦ <=table>[<int> & 7] = <int> ¦ delete!(<=table>, <small>)
    <=cell>.count += <int> ¦ <=cell>.extra = <maybe> ¦ <=cell>.item = <any> ¦ <=cell>.point = <point>
    <=cell>.next = <cell> ¦ <=cell>.items = <ints> ¦ global shared = <any> ¦ global typed = <int>
    note(<any>) ¦ note(<int>) ¦ note(<ints>) ¦ <bool> && (late = <int>) ¦ <=int> += @isdefined(late) ? late : 1
    <bool> && <bool> && <bool> && throw(Oops(<int>))""")

const LOOP_STATEMENTS = rules("<bool> && continue ¦ <bool> && break")
const FUNCTION_STATEMENTS = rules("<bool> && <bool> && return <int>")

# A semicolon at the end of a word is a line break here.
const COMPOUND_STATEMENTS = rules("""
    if <bool>; <block>; end ¦ if <bool>; <block>; else; <block>; end
    if <bool>; <block>; elseif <bool>; <block>; else; <block>; end
    for <new> in <range>; <body>; end ¦ for <new> in <range>; <body>; end ¦ for <new> in <range>; <body>; end
    for <new> in 1:<small>; <body>; end ¦ for (<new>, _) in enumerate(copy(<ints>)); <body>; end
    let <new> = 0; while (<last> += 1) <= 12 && <bool>; <body>; end; end
    try; <block>; catch failure; note(failure); <block>; end ¦ try; <block>; finally; <cleanup>; end
    try; <block>; catch; <block>; else; <block>; finally; <cleanup>; end
    foreach(<range>) do <new>; <cleanup>; end ¦ let <=int> = <int>; <block>; end""")
