// An extension that measures the host that it shares with Tricolor, and writes the figures beside the workspace.
/* eslint-disable @typescript-eslint/no-require-imports -- the editor gives `vscode` to CommonJS alone */
const fs = require('node:fs');
const { Session } = require('node:inspector/promises');
const path = require('node:path');
const { commands, workspace } = require('vscode');

/** A run makes some of each. A listener that is never removed shows among the closures. */
const CLASSES = ['Run', 'AdapterProcess', 'ChildProcess', 'Socket', 'Timeout'];

async function snapshot() {
  const session = new Session();
  const chunks = [];
  session.connect();
  session.on('HeapProfiler.addHeapSnapshotChunk', ({ params }) => chunks.push(params.chunk));
  await session.post('HeapProfiler.takeHeapSnapshot');
  session.disconnect();
  return JSON.parse(chunks.join(''));
}

async function measure() {
  const { snapshot: header, nodes, strings } = await snapshot();
  const {
    node_fields: fields,
    node_types: [types],
  } = header.meta;
  const [type, name, size] = ['type', 'name', 'self_size'].map((field) => fields.indexOf(field));
  const counts = Object.fromEntries([...CLASSES, 'closure'].map((each) => [each, 0]));
  let bytes = 0;
  for (let at = 0; at < nodes.length; at += fields.length) {
    const kind = types[nodes[at + type]];
    const key = kind === 'object' ? strings[nodes[at + name]] : kind;
    if (Object.hasOwn(counts, key)) counts[key]++;
    // Compiled code grows for a long while in any process.
    if (kind !== 'code') bytes += nodes[at + size];
  }
  const all = await commands.getCommands();
  return {
    'output channels': all.filter((command) => command.startsWith('workbench.action.output.show.')).length,
    'host: heap KB': Math.round(bytes / 1024),
    'host: handles': process.getActiveResourcesInfo().length,
    ...Object.fromEntries(Object.entries(counts).map(([key, count]) => [`host: ${key} count`, count])),
  };
}

exports.activate = () =>
  commands.registerCommand('probe', async () => {
    const file = path.join(workspace.workspaceFolders[0].uri.fsPath, '..', 'host.json');
    fs.writeFileSync(`${file}.part`, JSON.stringify(await measure()));
    fs.renameSync(`${file}.part`, file);
  });
