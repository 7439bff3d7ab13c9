// Starts `stagecraft lsp` for the files that may be scripts. The server passes over those that are not.
const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const settings = workspace.getConfiguration("stagecraft");
  const server = { command: settings.get("command"), args: ["lsp", "--", ...settings.get("projects")] };
  const documentSelector = [{ scheme: "file", pattern: "**/*.{yaml,yml,json,yarn,po}" }];
  client = new LanguageClient("stagecraft", "Stagecraft", server, { documentSelector });
  return client.start();
};

exports.deactivate = () => client?.stop();
