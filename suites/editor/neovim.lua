-- Edits the converter's form unit through Neovim's own client. The steps build on each other, and the
-- first that fails ends the run.

local UNIT, FORM = 'converterform.pas', 'converterform.lfm'
local PATIENCE = 30000

local function step(name, body)
  body()
  io.write('ok  ', name, '\n')
end

local function same(found, wanted)
  assert(vim.deep_equal(found, wanted), vim.inspect({ found = found, wanted = wanted }))
end

--- Waits until `look` gives what is wanted.
local function becomes(look, wanted)
  vim.wait(PATIENCE, function() return vim.deep_equal(look(), wanted) end, 20)
  same(look(), wanted)
end

local function text(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, true), '\n')
end

local function shows(buffer, part)
  vim.wait(PATIENCE, function() return text(buffer):find(part, 1, true) ~= nil end, 20)
  assert(text(buffer):find(part, 1, true), ('no `%s` in:\n%s'):format(part, text(buffer)))
end

--- Puts the cursor in the unit, where the `|` stands in a piece of its text.
local function go(piece)
  vim.api.nvim_set_current_buf(vim.fn.bufnr(UNIT))
  vim.fn.cursor(1, 1)
  assert(vim.fn.search([[\C\V]] .. piece:gsub('|', [[\zs]]), 'c') > 0, 'no ' .. piece)
end

local function change_word(piece, word)
  go(piece)
  vim.cmd.normal({ 'ciw' .. word, bang = true })
end

--- The text that each error underlines.
local function errors()
  return vim.tbl_map(function(it)
    return vim.api.nvim_buf_get_text(it.bufnr, it.lnum, it.col, it.end_lnum, it.end_col, {})[1]
  end, vim.diagnostic.get(nil, { severity = vim.diagnostic.severity.ERROR }))
end

local function clients()
  return vim.tbl_map(function(it) return it.name end, vim.lsp.get_clients({ bufnr = 0 }))
end

--- Gives the file that it lands in. The same server must take it, since only that knows the program.
local function jump(piece, word)
  go(piece)
  vim.lsp.buf.definition()
  becomes(function() return vim.fn.bufnr() ~= vim.fn.bufnr(UNIT) end, true)
  same(vim.fn.expand('<cword>'):lower(), word:lower())
  becomes(clients, { 'wager' })
  same({ servers = #vim.lsp.get_clients() }, { servers = 1 })
  return vim.api.nvim_buf_get_name(0)
end

local function pops_up(command, part)
  command()
  becomes(function() return vim.api.nvim_win_is_valid(vim.b.lsp_floating_preview or -1) end, true)
  local window = vim.b.lsp_floating_preview
  shows(vim.api.nvim_win_get_buf(window), part)
  vim.api.nvim_win_close(window, true)
end

local function token(piece)
  go(piece)
  return vim.tbl_get(vim.lsp.semantic_tokens.get_at_pos() or {}, 1, 'type')
end

step('the server takes the form and its unit', function()
  for _, file in ipairs({ FORM, UNIT }) do
    vim.cmd.edit(file)
    becomes(clients, { 'wager' })
  end
end)

step('an error comes and goes, after text that is not ASCII', function()
  change_word('%.1f °C |is', '🌡 ≈')
  change_word('[Degrees, |Fahrenheit]', 'Kelvin')
  becomes(errors, { 'Kelvin' })
  change_word('|Kelvin', 'Fahrenheit')
  becomes(errors, {})
end)

step('definition leads into the LCL', function()
  local file = jump('Celsius: |TEdit', 'TEdit')
  assert(vim.endswith(file, '/lcl/stdctrls.pp'), file)
end)

step('definition leads into a read-only copy of System', function()
  local file = jump('Sender: |TObject', 'TObject')
  assert(vim.startswith(file, vim.env.WAGER_CACHE), file)
  same(vim.bo.readonly, true)
end)

step('hover', function()
  go('|Thermometer.Position')
  pops_up(vim.lsp.buf.hover, 'Thermometer: TProgressBar')
end)

step('completion', function()
  go('Celsius.|Text')
  local place = vim.lsp.util.make_position_params(0, 'utf-16')
  local answer = vim.lsp.get_clients()[1]:request_sync('textDocument/completion', place, PATIENCE).result
  local labels = vim.tbl_map(function(it) return it.label end, answer.items or answer)
  for name, is_offered in pairs({ Text = true, SelectAll = true, FReadOnly = false, Degrees = false }) do
    same({ name, vim.list_contains(labels, name) }, { name, is_offered })
  end
end)

step('signature help', function()
  go('History.Items.Add(|Format')
  pops_up(vim.lsp.buf.signature_help, 'Add(const S: string')
end)

step('semantic tokens', function()
  becomes(function() return token('Celsius: |TEdit') end, 'class')
  becomes(function() return token('[Degrees, |Fahrenheit]') end, 'variable')
end)

step('a quick fix adds a unit', function()
  change_word('|Round(', 'Floor')
  becomes(errors, { 'Floor' })
  go('|Floor')
  local function adds_math(action) return action.title:lower():find('`math`') ~= nil end
  vim.lsp.buf.code_action({ filter = adds_math, apply = true })
  shows(0, 'uses\n  Math;')
  becomes(errors, {})
end)

step('a rename reaches the form', function()
  go('procedure |ConvertClick')
  vim.lsp.buf.rename('Calculate')
  shows(vim.fn.bufnr(FORM), 'OnClick = Calculate\n')
  go('|Celsius: TEdit')
  vim.lsp.buf.rename('Reading')
  shows(vim.fn.bufnr(FORM), 'object Reading: TEdit')
  shows(vim.fn.bufnr(FORM), "'Degrees Celsius'")
end)

step('the saved project passes `wager check`', function()
  vim.cmd('silent wall')
  assert(vim.fn.readblob(FORM):find('Calculate'), 'the form was not saved')
  local check = vim.system({ 'wager', 'check', 'converter.lpi' }):wait()
  assert(check.code == 0, check.stderr)
end)
