# Julia's environment variables for processors and colours.
JULIA_CPU_THREADS=3 "$JULIA" -E 'Sys.CPU_THREADS'
JULIA_ERROR_COLOR=blue JULIA_WARN_COLOR=200 "$JULIA" -E 'Base.error_color(), Base.warn_color(), Base.info_color()'
