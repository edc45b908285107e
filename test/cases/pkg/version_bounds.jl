# Which versions each form of bound allows, in a project's notation and in a registry's.
import Pkg
versions = [VersionNumber(a, b, c) for a in 0:2 for b in 0:3 for c in (0, 3, 4)]
allowed(spec) = join(Int(version in spec) for version in versions)
for operator in ("", "^", "~", "=", ">= ", "≥", "< "), number in ("1", "1.2", "1.2.3", "0.2.3", "0.0.3", "0.2", "0.0", "0")
    operator == "< " && number in ("0", "0.0") || println(rpad(operator * number, 12), allowed(Pkg.Types.semver_spec(operator * number)))
end
for text in ("0.2, 2", "0.2.3 - 1.2", "1 - 2.0.3", "v1.1")
    println(rpad(text, 12), allowed(Pkg.Types.semver_spec(text)))
end
for text in ("*", "1", "0.2", "1.2.3", "0.2-1", "0.1.3 - 2.1", "1.1-*", ["0", "2.1-2.2"])
    println(rpad(string(text), 12), allowed(Pkg.Types.VersionSpec(text)))
end
for text in ("", "x", "1.2.3.4", "1-2", "> 1")
    println(repr(text), " ", try Pkg.Types.semver_spec(text) catch; "is refused" end)
end
