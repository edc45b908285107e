# The MPI example runs on two ranks of this host, which talk over shared memory and loopback only.
set -e
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 TMPDIR=$PWD
export OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader OMPI_MCA_btl_vader_single_copy_mechanism=none
export OMPI_MCA_oob_tcp_if_include=lo OMPI_MCA_plm_rsh_agent=false
mpirun -n 2 --host localhost:2 --bind-to none "$JULIA" "$CASE_DIR/../../../examples/mpi_pi.jl"
