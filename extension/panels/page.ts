import type { PageKind } from '../../protocol/webview';

interface PageParts {
  readonly kind: PageKind;
  readonly script: string;
  readonly style: string;
  /** The origin that serves the extension's own files. */
  readonly origin: string;
  readonly nonce: string;
}

/** Only our bundle may run or style the page, and it can reach nothing but the extension. */
export function pageHtml({ kind, script, style, origin, nonce }: PageParts): string {
  const policy = `default-src 'none'; base-uri 'none'; form-action 'none'; style-src ${origin}; script-src 'nonce-${nonce}'`;
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Tricolor</title>
    <link rel="stylesheet" href="${style}">
  </head>
  <body data-panel="${kind}">
    <script nonce="${nonce}" src="${script}"></script>
  </body>
</html>`;
}
