# Under perf, the compiled functions are named in the map file that it reads.
pid=$(JOULE_PERF_MAP=1 "$JULIA" --compile=all -e 'famous(x) = x + 1; famous(1); print(getpid())')
grep -cE '^[0-9a-f]+ [0-9a-f]+ famous$' "/tmp/perf-$pid.map"
rm "/tmp/perf-$pid.map"
