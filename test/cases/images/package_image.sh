# A package image links to any process that has its dependencies, and its code only while still right.
set -e
cat > first.jl <<'END'
Base.begin_package_image()
Core.eval(Base.__toplevel__, :(module Shapes
    export Disc, area
    struct Disc{T}; radius::T; end
    mutable struct Tag end
    const tag = Tag()
    const by_identity = IdDict{Any,Any}(tag => Vector{Tuple{Int8,Float16}}, :rare_name => Disc(Int16(2)))
    area(d::Disc) = 3 * d.radius^2
    area(x) = 0
    Base.show(io::IO, d::Disc) = print(io, "disc of ", d.radius)
    @generated named(x) = string(x)
    function total(items)
        sum = 0
        for item in items
            sum += area(item)
        end
        return sum
    end
    total([Disc(1)]), total([1]), named(1)
end))
Base.save_package_image("shapes.img", Base.__toplevel__.Shapes, "some notes")
END
cat > second.jl <<'END'
shapes = Base.load_package_image("shapes.img")
Base.begin_package_image()
Core.eval(Base.__toplevel__, :(module Rings
    const Shapes = $shapes
    using .Shapes
    struct Ring; outer::Disc{Int}; inner::Disc{Int}; end
    Shapes.area(r::Ring) = area(r.outer) - area(r.inner)
    const kind = Vector{Tuple{Int8,Float16}}
    precompile(Shapes.total, (Vector{Ring},))
end))
Base.save_package_image("rings.img", Base.__toplevel__.Rings, "")
END
"$JULIA" first.jl
"$JULIA" second.jl

echo "== types, symbols, identity and methods"
"$JULIA" -e '
    early = Vector{Tuple{Int8,Float16}}
    println(Base.describe_package_image("shapes.img")[2], " ", Base.describe_package_image("first.jl"))
    const S = Base.load_package_image("shapes.img")
    const R = Base.load_package_image("rings.img")
    println(S.by_identity[S.tag] === early === R.kind, " ", S.by_identity[Symbol("rare", "_name")], " ", S.named(1))
    println(S.total([R.Ring(S.Disc(3), S.Disc(1))]), " ", typeof(S.by_identity[:rare_name]) === S.Disc{Int16})'

echo "== the machine code is used"
"$JULIA" --trace-compile=stderr -e '
    const S = Base.load_package_image("shapes.img")
    println(S.total(fill(S.Disc(2), 3_000_000)))' 2> trace.txt
grep -c total trace.txt || true

echo "== a new method reaches it, before or after its first use"
"$JULIA" -e '
    const S = Base.load_package_image("shapes.img")
    S.area(x::Int) = x
    println(S.total([5, 6]), " ", S.total([S.Disc(1)]))
    S.area(::S.Disc{Int}) = -1
    println(S.total([S.Disc(1)]))'

echo "== refused"
cp shapes.img damaged.img
printf 'XXXXXXXX' | dd of=damaged.img bs=1 seek=2000 conv=notrunc status=none
"$JULIA" -e '
    for name in ("rings.img", "damaged.img", "first.jl")
        try Base.load_package_image(name) catch e; println(e.msg) end
    end'
"$JULIA" --verify-image shapes.img
"$JULIA" --verify-image damaged.img 2>&1 || echo "status $?"
