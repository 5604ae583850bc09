const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

module.exports = {
  forbidden: [
    forbid('no-cycles', {}, { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } }),
    forbid('protocol-stands-alone', { path: '^protocol/' }, { pathNot: '^protocol/' }),
    forbid('core-knows-no-host', { path: '^core/' }, { path: '^(server|extension|media)/|vscode' }),
    forbid('core-knows-no-node', { path: '^core/' }, { dependencyTypes: ['core'] }),
    forbid('servers-know-no-editor', { path: '^server/' }, { path: '^(extension|media)/|^vscode$' }),
    forbid('editor-sees-only-the-protocol', { path: '^(extension|media)/' }, { path: '^(core|server)/' }),
    forbid(
      'collectors-keep-apart',
      { path: '^core/collectors/([^/]+)/' },
      { path: '^core/collectors/[^/]+/', pathNot: '^core/collectors/($1|toolkit)/' },
    ),
    forbid(
      'immix-and-gencopy-prove-the-public-interface',
      { path: '^core/collectors/(immix|gencopy)/' },
      { pathNot: '^core/(collectors/$1/|api\\.ts$)' },
    ),
    forbid(
      'collectors-are-reached-through-the-registry',
      { pathNot: '^core/collectors/([^/]+/|registry\\.ts$)' },
      { path: '^core/collectors/[^/]+/', pathNot: '^core/collectors/toolkit/' },
    ),
    forbid(
      'machine-knows-only-the-interface',
      { path: '^core/(machine|heap|verify|weak|inspect)/' },
      { path: '^core/collectors/registry\\.ts$' },
    ),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'require', 'node', 'types'] },
  },
};
