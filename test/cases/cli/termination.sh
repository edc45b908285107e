# SIGTERM runs the exit hooks and delivers buffered output, even from a loop that never waits. If
# foreign code keeps the process from answering, it still ends.
mkfifo ready
terminate() {
    "$JULIA" -e "$1" > output &
    read -r < ready
    kill -s TERM $!
    wait $! 2> /dev/null
    echo "status $?, $(wc -l < output) lines, last $(tail -n 1 output)"
}
terminate 'atexit(() -> println("hook")); foreach(println, 1:5000); write("ready", "\n"); while true end'
terminate 'println("stuck"); write("ready", "\n"); disable_sigint(() -> while true end)'
