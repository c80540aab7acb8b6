-- Uses one feature of the language server as a person would. `neovim.test.js` runs it once for each.

local PATIENCE_MS = 30000

---@param what string
---@param holds fun(): boolean
local function wait_until(what, holds)
  assert(vim.wait(PATIENCE_MS, holds, 10), "gave up waiting for " .. what)
end

---@param buffer integer
---@return string
local function text_of(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, true), "\n")
end

---@param text string
---@param part string
---@return boolean
local function has(text, part)
  return text:find(part, 1, true) ~= nil
end

---@param name string
local function open(name)
  vim.cmd.edit(name)
  wait_until("the server", function()
    return #vim.lsp.get_clients({ bufnr = 0, name = "lootc" }) > 0
  end)
end

--- Puts the cursor on the first such words, and returns their line and column from 0.
---@param words string
---@return integer, integer
local function go_to(words)
  for row, line in ipairs(vim.api.nvim_buf_get_lines(0, 0, -1, true)) do
    local start = line:find(words, 1, true)
    if start then
      vim.api.nvim_win_set_cursor(0, { row, start - 1 })
      return row - 1, start - 1
    end
  end
  error("the buffer lacks " .. words)
end

---@param old string
---@param new string
local function type_over(old, new)
  local row, column = go_to(old)
  vim.api.nvim_buf_set_text(0, row, column, row, column + #old, vim.split(new, "\n"))
end

--- Waits until all files together have findings of just these rules.
---@param rules string[]
---@return vim.Diagnostic[]
local function findings(rules)
  wait_until(vim.inspect(rules), function()
    local shown = vim.tbl_map(function(finding)
      return finding.code
    end, vim.diagnostic.get())
    return vim.deep_equal(shown, rules)
  end)
  return vim.diagnostic.get()
end

---@param words string
---@param expected string
local function assert_hover(words, expected)
  go_to(words)
  vim.lsp.buf.hover()
  wait_until("a hover", function()
    return vim.b.lsp_floating_preview ~= nil
  end)
  local shown = text_of(vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview))
  assert(has(shown, expected), shown)
end

---@type table<string, fun()>
local features = {}

function features.a_finding_is_placed_after_emoji_and_has_a_quick_fix()
  open("content/forest.yaml")
  type_over("{ item: fang", "{ note: 🐺é, item: fnag")
  local row, column = go_to("fnag")
  local finding = findings({ "unknown-reference" })[1]
  assert(vim.deep_equal({ finding.lnum, finding.col, finding.end_col }, { row, column, column + 4 }))
  vim.lsp.buf.code_action({ apply = true })
  findings({})
  go_to("{ note: 🐺é, item: fang")
end

function features.a_hover_follows_an_unsaved_edit()
  open("content/forest.yaml")
  type_over("chance_pct: 20", 'chance_pct: "1/256"')
  assert_hover("fang", "1 in 256; half of players by roll 178")
end

function features.half_typed_text_keeps_the_figures()
  open("content/forest.yaml")
  type_over("- id: bandit", '- id: "bandit')
  findings({ "syntax" })
  assert_hover("moon_charm", "1 in 128; half of players by roll 89")
end

function features.hints_follow_an_edit()
  open("content/forest.yaml")
  type_over("weight: 2", "weight: 3")
  wait_until("hints", function()
    local labels = vim.tbl_map(function(hint)
      return hint.inlay_hint.label
    end, vim.lsp.inlay_hint.get({ bufnr = 0 }))
    table.sort(labels)
    return vim.deep_equal(labels, { "25 %", "75 %" })
  end)
end

function features.completion_works_in_an_open_string()
  open("content/barrow.toml")
  type_over('item = "barrow_key"', 'item = "barrow_k')
  local row, column = go_to('item = "barrow_k')
  local params = {
    textDocument = vim.lsp.util.make_text_document_params(0),
    position = { line = row, character = column + #'item = "barrow_k' },
  }
  local client = vim.lsp.get_clients({ name = "lootc" })[1]
  local buffer = vim.api.nvim_get_current_buf()
  local response = assert(client:request_sync("textDocument/completion", params, PATIENCE_MS, buffer))
  local chosen = vim.iter(response.result.items):find(function(item)
    return item.label == "barrow_key"
  end)
  vim.lsp.util.apply_text_edits({ chosen.textEdit }, buffer, client.offset_encoding)
  go_to('item = "barrow_key"')
end

function features.definition_and_references_cross_formats()
  open("content/barrow.toml")
  go_to("gems")
  vim.lsp.buf.definition()
  wait_until("the definition", function()
    return vim.api.nvim_get_current_line() == "  - id: gems"
  end)
  open("content/forest.yaml")
  vim.lsp.buf.references({ includeDeclaration = false })
  wait_until("three references", function()
    return #vim.fn.getqflist() == 3
  end)
end

function features.a_rename_leaves_content_that_passes()
  open("content/forest.yaml")
  go_to("moon_charm")
  vim.lsp.buf.rename("moon.charm")
  wait_until("the rename", function()
    return has(text_of(0), "item: moon.charm")
  end)
  vim.cmd.wall()
  assert(has(vim.fn.readblob("content/items.yaml"), "id: moon.charm"))
  local check = vim.system({ "lootc", "check", "--deny-warnings" }):wait()
  assert(check.code == 0, check.stdout)
end

function features.a_sheet_is_watched_and_bars_a_rename()
  open("content/forest.yaml")
  vim.fn.writefile({ "table,item,chance_pct", "fox,fang,0" }, "content/fox.csv")
  findings({ "never-drops" })
  go_to("fang")
  local client = vim.lsp.get_clients({ name = "lootc" })[1]
  local params = vim.lsp.util.make_position_params(0, client.offset_encoding)
  local response = assert(client:request_sync("textDocument/prepareRename", params, PATIENCE_MS, 0))
  assert(has(response.err.message, "content/fox.csv"))
end

features[arg[1]]()
