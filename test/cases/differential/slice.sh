# A fixed slice of generated programs gives the same results on every tier.
export JOULE_OPTIONS=''
run() { "$JULIA" "$CASE_DIR/../../differential/run.jl" --julia= "$@"; }
run --first=1 --count=30 --tiers=compiled,stress-tiers
run --first=31 --count=4 --tiers=optimized,stress-gc
