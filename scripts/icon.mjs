// Draws media/icons/icon.png from icon.svg, since the marketplace takes no SVG.
import fs from 'node:fs';
import path from 'node:path';
import { chromium } from 'playwright-core';
import { findChromium, ROOT } from './programs.mjs';

const SIZE = 256;
const icon = path.join(ROOT, 'media/icons/icon');

const browser = await chromium.launch({ executablePath: findChromium() });
const page = await browser.newPage({ viewport: { width: SIZE, height: SIZE } });
await page.setContent(`<body style="margin: 0">${fs.readFileSync(`${icon}.svg`, 'utf8')}</body>`);
await page.screenshot({ path: `${icon}.png`, omitBackground: true });
await browser.close();
