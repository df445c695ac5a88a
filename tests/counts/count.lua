-- Prints how many instructions a program runs: at full speed, and then a step at a time.
local fast, slow = twinvm.load(arg[1]), twinvm.load(arg[1])
fast:run()
repeat
    slow:step()
until slow:status()
print(fast:counts("stack").executed .. " " .. slow:counts("stack").executed)
