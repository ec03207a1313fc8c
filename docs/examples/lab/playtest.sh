pyramidkit playtest treehouse
pyramidkit playtest pyramaze --compare double_goals --report goals.html
pyramidkit playtest martian-chess --seats bot,random --matches 50 --seed 1 --json
pyramidkit playtest pyramaze --players 3 --seats random --compare move_limit=100,400
