// Starts `lootc lsp`. The server decides which files are content, so it is told of all that could be.
"use strict";

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

// By name, since VS Code has no language for TOML until another extension brings one.
const DOCUMENTS = [{ scheme: "file", pattern: "**/*.{yaml,yml,toml,json}" }];
const OPEN_SETTINGS = "Open settings";

/** @type {LanguageClient | undefined} */
let client;

/** @param {vscode.ExtensionContext} context */
async function activate(context) {
  const log = vscode.window.createOutputChannel("lootc", { log: true });
  const restart = async () => {
    await deactivate();
    await start(log);
  };
  context.subscriptions.push(
    log,
    vscode.commands.registerCommand("lootc.restart", restart),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("lootc.path")) await restart();
    }),
  );
  await start(log);
}

/** @param {vscode.LogOutputChannel} log */
async function start(log) {
  const command = vscode.workspace.getConfiguration("lootc").get("path", "") || "lootc";
  // Windows looks for a program in the working folder first, so that must be one that the user trusts.
  const cwd = vscode.workspace.isTrusted ? vscode.workspace.workspaceFolders?.[0]?.uri.fsPath : __dirname;
  const server = { command, args: ["lsp"], options: { cwd } };
  client = new LanguageClient("lootc", "lootc", server, { documentSelector: DOCUMENTS, outputChannel: log });
  try {
    await client.start();
  } catch {
    void explainFailure(command);
  }
}

/** @param {string} command */
async function explainFailure(command) {
  const message = `"${command} lsp" did not start. Install lootc, or set lootc.path to where it is.`;
  if ((await vscode.window.showErrorMessage(message, OPEN_SETTINGS)) === OPEN_SETTINGS) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "lootc.path");
  }
}

async function deactivate() {
  if (client?.isRunning()) await client.stop();
  client = undefined;
}

module.exports = { activate, deactivate };
