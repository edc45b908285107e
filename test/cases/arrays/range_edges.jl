# Ranges at the edges of their types, and the types that operations on them give.
include("report.inc")



@each begin
    typeof(range(1; step=2, length=3))
    range(1; step=0, length=3)
    range(0x01; step=0x02, length=3)
    range(; stop=9, step=2, length=3)
    range(; stop=9.5, length=3)
    range('a'; length=3)
    range('a'; step=2, length=3)
    range(1//2; length=2)
    range(; stop=2.5)
    range(1, 2; length=0)
    range(1.0, 1.0, 0)
    range(big(1), 2, 3)
    range(1f0, 2, 3)
    range(-1e308, 1e308, 3)
    range(0, Inf, 3)
    'a':'e'
    'e':-2:'a'
    collect('a':2:'f')
    length('a':'z')
    'c' in 'a':2:'e'
    'b' in 'a':2:'e'
    ('a':'e')[2:3]
    reverse('a':'c')
    ('a':'c') .+ 1
    'b':'a'
    ('a':'e')[3:2]
    0x05:-1:0x01
    UInt(5):-1:UInt(1)
    collect(UInt(3):-1:UInt(0))
    reverse(UInt(0):UInt(2))
    length(UInt(1):UInt(0))
    0x01:0x02:0x00
    isempty(0x00:-1:0x05)
    length(Int8(-128):Int8(127))
    length(typemin(Int):typemax(Int):typemax(Int))
    collect(typemin(Int):typemax(Int):typemax(Int))
    (Int8(-100):Int8(100))[200]
    collect(Int8(120):Int8(5):Int8(127))
    Base.checked_length(typemin(Int):typemax(Int))
    length(big(1):big(10)^20)
    (big(1):3:big(20))[2:3]
    sum(big(1):100)
    false:true
    collect(false:true)
    length(true:false)
    (1:2)[false:true]
    (1//2):(7//2)
    collect((1//2):(3//1))
    length(1//2:1//3:2)
    (1:10)[2:2:8]
    (1:2:20)[3:-1:1]
    (1:2:20)[2:1]
    (1:10)[5:4]
    (1:10)[20:19]
    Base.OneTo(5)[Base.OneTo(2)]
    Base.OneTo(5)[2:3]
    (1:5)[:]
    (1:5)[[true, false, true, false, false]]
    view(1:10, 2:3)
    first(1:10, 20)
    last(1:10, 0)
    first(1:0)
    last(3:1)
    step(1:3)
    (1:3)[true]
    (1:3)[1, 1]
    (1:3)[CartesianIndex(2)]
    (1:3) .+ 0x01
    (0x01:0x03) .+ 0x01
    (1:3) .- 1.5
    2.5 .- (1:3)
    (1:3) .* 2
    (1:3) .* 0
    (1:3) .* 1//2
    (1:3) .+ 1//2
    (1:3) .+ im
    (1:3) .* im
    (1:2:5) ./ 2
    2 .\ (1:3)
    (1:3) // 2
    (1:3) .+ (4:6)
    (1:3) .- (1:3)
    (1:3) .+ (1:1)
    (1:3) .+ (1:2)
    (1.0:3.0) + (1:3)
    (0.1:0.1:0.3) .- (0.2:0.2:0.6)
    -(1:0)
    -(0.5:2.5)
    Base.OneTo(3) .+ 1
    (2 * (1:3)) / 4
    (2 * (1:3)) .+ 0.5
    LinRange(0, 1, 3) .+ 1
    -LinRange(0, 1, 3)
    LinRange(0, 1, 3) + (1:3)
    LinRange(1:3)
    collect(LinRange{Int}(0, 4, 3))
    LinRange(0, 1, 5)[end:-2:1]
    collect(LinRange(0f0, 1f0, 4))
    intersect(1:2:20, 5:10)
    intersect(20:-3:1, 1:2:20)
    intersect(1:10, 20:-3:1)
    intersect(20:-3:1, 1:10)
    isempty(intersect(1:2:9, 2:2:10))
    intersect(Base.OneTo(3), Base.OneTo(5))
    intersect(1:3, 5:7)
    3.0 in 1:5
    NaN in 1:5
    missing in 1:5
    "a" in 1:3
    7 in 10:-3:1
    0.5 in LinRange(0, 1, 3)
    1 in StepRangeLen(1, 0, 3)
    typemax(Int) in 1:2:typemax(Int)
    findfirst(==(4), 10:-3:1)
    findlast(iseven, 1:5)
    findall(in(2:3), [1, 2, 3])
    sum(1:0)
    sum(0.1:0.1:1.0)
    sum(1f0:3f0)
    sum(10:-3:1)
    prod(1:5)
    sum(1//2:5//2)
    sum(1:3; init=1)
    maximum(1:0; init=0)
    maximum(abs, -5:2)
    extrema(1:0)
    findmax(3:-1:1)
    argmin(3:-1:1)
    cumsum(1:4)
    diff(1:2:7)
    float(1:3)
    Float32.(1:2)
    map(Float32, 1:2)
    UnitRange{Int8}(1:2)
    convert(UnitRange{Int}, Base.OneTo(2))
    StepRange(1:3)
    convert(Vector{Float64}, 1:2)
    [1:2, 1:2:3]
    [1:2, Base.OneTo(2)]
    [1:2, 0.5:1.5]
    promote(1:2, 0x01:0x02)
    hash(1:3) == hash([1, 2, 3])
    hash(1:10^6) == hash(collect(1.0:10^6))
    isequal(1:0, 2:1)
    (1:1:1) == (1:5:1)
    1:3 == 1:4
    allunique(1:3)
    unique(1:3)
    vcat(1:2, 5)
    copy(1:2)
    similar(1:2) isa Vector{Int}
    zero(1:2)
    filter(isodd, 1:5)
    mod(7, 1:3)
    collect(logrange(1, 1000, 4))
    collect(logrange(2, 1024, 10))
    collect(logrange(1e-300, 1e300, 5))
    collect(logrange(1f0, 32f0, 6))
    collect(logrange(3, 7, 5))
    collect(1.0:-1.0:1.0)
    0.0:-1.0:1.0
    collect(-0.0:1.0)
    length(0:0.1:1e5)
    1e-5:1e-5:5e-5
    collect(0:π/2:2π)
    (0:0.1:1)[2:3:end]
    (0:0.1:1)[3:2]
    reverse(1.0:0.0)
    collect(big(0.5):2)
    1:0.5:2
    1f0:0.5:2
    collect(Float16(0):Float16(0.1):Float16(0.5))
    NaN:1.0
end
