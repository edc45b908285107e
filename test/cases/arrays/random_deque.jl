# Seeded edits at both ends and in the middle keep vectors of every storage kind in step.
const state = Ref(UInt64(7))
draw(r) = (state[] = state[] * 0x5851f42d4c957f2d + 0x14057b7ef767814f; r[Int(state[] >> 33)%length(r)+1])

function exercise(v, make, steps)
    digest = 0
    for step in 1:steps
        n, choice = length(v), draw(1:(step ÷ 300 % 2 == 0 ? 12 : 16))
        if choice <= 2 || n < 6
            push!(v, make(step))
        elseif choice <= 4
            pushfirst!(v, make(step))
        elseif choice == 5
            insert!(v, draw(1:n+1), make(step))
        elseif choice == 6
            append!(v, [make(step + k) for k in 1:draw(0:9)])
        elseif choice == 7
            prepend!(v, [make(step + k) for k in 1:draw(0:9)])
        elseif choice == 8
            pop!(v)
        elseif choice == 9
            deleteat!(v, draw(1:n))
        elseif choice == 10
            i = draw(1:n-3)
            splice!(v, i:i+draw(-1:2), [make(k) for k in 1:draw(0:4)])
        elseif choice == 11
            deleteat!(v, [1, draw(2:n-1), n])
        elseif choice == 12
            draw(1:20) == 1 ? sizehint!(v, draw(0:2n)) : reverse!(v, draw(1:n), n)
        elseif choice <= 14
            popfirst!(v)
        else
            i = draw(1:n-5)
            deleteat!(v, i:i+5)
        end
        step % 50 == 0 && (digest = foldl((h, x) -> (31h + sum(codeunits(string(x)))) % 1000003, v; init=digest))
    end
    println(typeof(v), " ", length(v), " ", digest)
end

exercise(Int[], identity, 2000)
exercise(String[], string, 2000)
exercise(Union{Nothing,Int8}[], k -> k % 5 == 0 ? nothing : k % Int8, 2000)
exercise(Tuple{String,Int}[], k -> (string(k), k), 1000)
exercise(BitVector(), k -> k % 3 == 0, 2000)
