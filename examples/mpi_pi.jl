# Shares a computation among processes with Open MPI, called through `@ccall`:
#
#     mpirun -n 4 joule examples/mpi_pi.jl
#
# Each rank integrates its share of 4 / (1 + x²) over [0, 1], and rank 0 prints the sum.
using Libdl

const libmpi = "libmpi.so.40"
dlopen(libmpi, RTLD_LAZY | RTLD_GLOBAL) # Open MPI's plug-ins look for its symbols globally.

# In Open MPI a handle is the address of a global.
const Handle = Ptr{Cvoid}
const WORLD = cglobal((:ompi_mpi_comm_world, libmpi))
const DOUBLE = cglobal((:ompi_mpi_double, libmpi))
const SUM = cglobal((:ompi_mpi_op_sum, libmpi))

check(status::Cint) = status == 0 || error("MPI failed with code $status")

function rank_and_size()
    rank, size = Ref{Cint}(), Ref{Cint}()
    check(@ccall libmpi.MPI_Comm_rank(WORLD::Handle, rank::Ref{Cint})::Cint)
    check(@ccall libmpi.MPI_Comm_size(WORLD::Handle, size::Ref{Cint})::Cint)
    return Int(rank[]), Int(size[])
end

# This waits for the other ranks, so `gc_safe` lets this process's other threads collect meanwhile.
function sum_over_ranks(own::Float64)
    total = Ref(0.0)
    check(@ccall gc_safe=true libmpi.MPI_Allreduce(own::Ref{Float64}, total::Ref{Float64}, 1::Cint,
                                                  DOUBLE::Handle, SUM::Handle, WORLD::Handle)::Cint)
    return total[]
end

share(rank::Int, size::Int, steps::Int) = sum(i -> 4 / (1 + ((i - 0.5) / steps)^2), rank+1:size:steps) / steps

function (@main)(arguments::Vector{String})
    check(@ccall libmpi.MPI_Init(C_NULL::Ptr{Cint}, C_NULL::Ptr{Cvoid})::Cint)
    rank, size = rank_and_size()
    estimate = sum_over_ranks(share(rank, size, 1_000_000))
    rank == 0 && println("pi is about ", round(estimate; digits=9), ", say $size ranks")
    check(@ccall libmpi.MPI_Finalize()::Cint)
    return 0
end
