# Long and wide entries wrap and follow the window's size, colours obey NO_COLOR, a dumb terminal gets
# plain lines, and the terminal is put back however the process ends.
source "$CASE_DIR/fixtures/terminal.sh"
cursor() { terminal display-message -p '#{cursor_x},#{cursor_y}'; }
settle() { for _ in $(seq 100); do [[ $(cursor) == "$1" ]] && break; sleep 0.05; done; screen; echo "cursor $(cursor)"; }
colours() { terminal capture-pane -p -e | grep -c $'\e\\[3[0-9]m' || true; }
shell() { enter "clear; $1"; }

terminal new-session -d -x 30 -y 8 'PS1="sh$ " exec sh'
trap 'terminal kill-server' EXIT
shell "'$JULIA' -q"; expect '^julia>' > /dev/null
write '"1234567890123456789012345678901234567890123456789'; press Left; settle 26,1
press C-u C-k; write '"123456789012345678901日本"'; settle 5,1
echo "coloured rows: $(colours)"
terminal resize-window -x 60; settle 34,0
terminal resize-window -x 30; press C-u; settle 7,0
printf '[1\n2\n3\n4\n5\n6\n7\n8\n9\n10' | terminal load-buffer -; terminal paste-buffer -p; settle 9,7
press Up Up Up Up Up Up Up Up Up; settle 8,0
press C-c; wipe

enter 'spinner = @async while true end;'; expect '^julia>$' > /dev/null
press x; sleep 1; press C-c; sleep 0.3; press C-u; enter 'spinner.result'; expect '^InterruptException'; wipe
enter 'write("pid", string(getpid()));'; until [[ -s pid ]]; do sleep 0.05; done; wipe
kill -TERM "$(< pid)"; expect 'sh\$' > /dev/null
shell 'stty -a | grep -oE -- "-?(icanon|echo) " | xargs'; expect '^-?icanon -?echo$'

shell "NO_COLOR=1 '$JULIA' -q"; expect '^julia>' > /dev/null
write 'if "a"'; settle 13,0; echo "coloured rows: $(colours)"
press C-u; enter '@async (sleep(0.1); exit())'; expect 'sh\$' > /dev/null
shell 'stty -a | grep -oE -- "-?(icanon|echo) " | xargs'; expect '^-?icanon -?echo$'

shell "TERM=dumb '$JULIA' -q"; expect '^julia>' > /dev/null
enter '(1 +'; settle 7,1 > /dev/null; enter '2)'; settle 7,4
