-- Turns a screen with its colours, as `tmux capture-pane -e` prints it, into a picture.
--
--     twinvm script scripts/screen_to_svg.lua dark|light COLUMNS <screen.txt >screen.svg
--
-- Lines are drawn as shapes, so that they join up whatever font the reader has.

local themes = {
    dark = {ink = "#e4e4e4", paper = "#16181d"},
    light = {ink = "#1c1c1c", paper = "#ffffff"},
}
local theme, columns = themes[arg[1]], tonumber(arg[2])
assert(theme and columns, "usage: screen_to_svg.lua dark|light COLUMNS")

local WIDTH, HEIGHT, MARGIN = 9, 19, 12

local function xterm_colour(number)
    if number >= 232 then
        local grey = 8 + 10 * (number - 232)
        return ("#%02x%02x%02x"):format(grey, grey, grey)
    end
    local function level(place)
        local step = (number - 16) // place % 6
        return step == 0 and 0 or 55 + 40 * step
    end
    return ("#%02x%02x%02x"):format(level(36), level(6), level(1))
end

local function apply_codes(pen, codes)
    local next_number = (codes == "" and "0" or codes):gmatch("%d+")
    for code in next_number do
        if code == "38" or code == "48" then
            next_number()
            pen[code == "38" and "ink" or "paper"] = xterm_colour(tonumber(next_number()))
        end
        if code == "0" or code == "39" then pen.ink = theme.ink end
        if code == "0" or code == "49" then pen.paper = theme.paper end
        if code == "0" or code == "1" or code == "22" then pen.bold = code == "1" end
        if code == "0" or code == "7" or code == "27" then pen.reverse = code == "7" end
    end
end

local function is_wide(character)
    local code = utf8.codepoint(character)
    return (code >= 0x2e80 and code <= 0xa4cf) or (code >= 0xff00 and code <= 0xff60)
end

local function read_cells(line, pen)
    local cells, column = {}, 0
    for text, codes in (line .. "\27[-m"):gmatch("(.-)\27%[([%d;-]*)m") do
        for character in text:gmatch(utf8.charpattern) do
            local ink, paper = pen.ink, pen.paper
            if pen.reverse then ink, paper = paper, ink end
            local width = is_wide(character) and 2 or 1
            cells[#cells + 1] = {character = character, x = column * WIDTH, width = width * WIDTH,
                                 ink = ink, paper = paper, bold = pen.bold}
            column = column + width
        end
        apply_codes(pen, codes)
    end
    return cells
end

local arms = {
    ["─"] = "lr", ["│"] = "ud", ["┌"] = "dr", ["┐"] = "dl", ["└"] = "ur", ["┘"] = "ul",
    ["├"] = "udr", ["┤"] = "udl", ["┬"] = "dlr", ["┴"] = "ulr", ["┼"] = "udlr",
}
local arm_paths = {u = "v-9.5", d = "v9.5", l = "h-4.5", r = "h4.5"}
local entities = {["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;"}

local function draw_lines(run, y)
    local parts = {}
    for _, cell in ipairs(run) do
        for arm in arms[cell.character]:gmatch(".") do
            local centre = ("M%g %g"):format(cell.x + WIDTH / 2, y + HEIGHT / 2)
            parts[#parts + 1] = centre .. arm_paths[arm]
        end
    end
    local path = table.concat(parts):gsub("(M[%d. ]+)h%-4.5%1h4.5", "%1m-4.5 0h9")
    return ('<path stroke="%s" d="%s"/>'):format(run[1].ink, path)
end

local function draw_text(run, y)
    local places, characters = {}, {}
    for i, cell in ipairs(run) do
        places[i], characters[i] = cell.x, entities[cell.character] or cell.character
    end
    return ('<text x="%s" y="%d" fill="%s"%s>%s</text>'):format(table.concat(places, " "), y + 14,
        run[1].ink, run[1].bold and ' font-weight="bold"' or "", table.concat(characters))
end

local function draw_paper(run, y)
    return ('<rect x="%d" y="%d" width="%d" height="%d" fill="%s"/>'):format(run[1].x, y,
        run[#run].x + run[#run].width - run[1].x, HEIGHT, run[1].paper)
end

-- Draws each run of neighbours that `key` gives the same value, unless that is false.
local function draw_runs(shapes, cells, y, key, draw)
    local run = {}
    for i, cell in ipairs(cells) do
        run[#run + 1] = cell
        if cells[i + 1] == nil or key(cells[i + 1]) ~= key(cell) then
            shapes[#shapes + 1] = key(cell) and draw(run, y) or nil
            run = {}
        end
    end
end

local shapes, rows = {}, 0
local pen = {ink = theme.ink, paper = theme.paper}
for line in io.lines() do
    local cells, y = read_cells(line, pen), rows * HEIGHT
    draw_runs(shapes, cells, y, function(cell) return cell.paper ~= theme.paper and cell.paper end,
        draw_paper)
    draw_runs(shapes, cells, y, function(cell) return arms[cell.character] and cell.ink end,
        draw_lines)
    draw_runs(shapes, cells, y, function(cell)
        local is_text = cell.character ~= " " and not arms[cell.character]
        return is_text and cell.ink .. tostring(cell.bold)
    end, draw_text)
    rows = rows + 1
end

local width, height = columns * WIDTH + 2 * MARGIN, rows * HEIGHT + 2 * MARGIN
print(('<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %d %d">')
    :format(width, height, width, height))
print(('<rect width="%d" height="%d" rx="8" fill="%s"/>'):format(width, height, theme.paper))
print(('<g transform="translate(%d %d)" font-size="15" font-family="%s">'):format(MARGIN, MARGIN,
    "DejaVu Sans Mono, Menlo, Consolas, monospace"))
print(table.concat(shapes, "\n"))
print("</g>\n</svg>")
