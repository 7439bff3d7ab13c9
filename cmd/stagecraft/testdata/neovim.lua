-- Drives `stagecraft lsp` for TestNeovim, in Neovim 0.7 and later.
local patience = 120000

local function say(text)
  io.stdout:write(text, "\n")
end

local function await(what, holds)
  assert(vim.wait(patience, holds, 10), "no " .. what)
end

local function run()
  local config = { name = "stagecraft", cmd = { "stagecraft", "lsp" }, root_dir = vim.fn.getcwd() }
  local id = vim.lsp.start and vim.lsp.start(config) or vim.lsp.start_client(config)
  vim.lsp.buf_attach_client(0, id)
  local function line()
    return vim.api.nvim_buf_get_lines(0, 4, 5, true)[1]
  end

  await("diagnostic", function() return #vim.diagnostic.get(0) > 0 end)
  local found = vim.diagnostic.get(0)[1]
  say("diagnostic: " .. (found.code or found.user_data.lsp.code) .. " at " .. line():sub(found.col + 1, found.end_col))

  local encoding = vim.lsp.get_client_by_id(id).offset_encoding
  local function request(method, more)
    local params = vim.tbl_extend("force", vim.lsp.util.make_position_params(0, encoding), more)
    local answer = assert(vim.lsp.buf_request_sync(0, method, params, patience))[id]
    return assert(answer.result, vim.inspect(answer))
  end

  vim.api.nvim_buf_set_text(0, 4, found.col, 4, found.end_col, { "go" })
  vim.api.nvim_win_set_cursor(0, { 5, found.col + #"go" })
  for _, item in ipairs(request("textDocument/completion", {}).items) do
    if item.label == "gold" then
      vim.lsp.util.apply_text_edits({ item.textEdit }, vim.api.nvim_get_current_buf(), encoding)
    end
  end
  say("completed: " .. line())
  await("end of the diagnostic", function() return #vim.diagnostic.get(0) == 0 end)
  say("diagnostics: " .. #vim.diagnostic.get(0))

  vim.api.nvim_win_set_cursor(0, { 5, found.col + 1 })
  vim.lsp.util.apply_workspace_edit(request("textDocument/rename", { newName = "coins" }), encoding)
  vim.cmd("silent wall")
end

local ok, problem = pcall(run)
if not ok then
  say(tostring(problem))
end
vim.cmd(ok and "qall!" or "cquit")
