# In the REPL the debugger is loaded, shows code that was typed, and edits and completes its commands.
source "$CASE_DIR/../repl/fixtures/terminal.sh"
start
enter 'function area(radius)'; enter 'squared = radius^2'; enter '3 * squared'; enter 'end'; expect '^area \(generic' > /dev/null
wipe
enter '@enter area(2)'; expect '^>2 +squared = radius\^2$' | tr -s ' '
enter n; expect '^About to run: 3 \* 4$'
write 'squa'; press Tab; expect 'debug> squared$'; enter ' = 10'; expect '^10$'
write '`'; expect '^1\|julia>$'; enter 'radius + 40'; expect '^42$'
press BSpace; enter c; expect '^30$'
enter 'ans + 1'; expect '^31$'
