import type { Decoded, LayoutList } from '../protocol/decode';
import { askCommandLine } from './command-line';

/** `tricolor decode`, for the paste box. */
export class Decoder {
  constructor(private readonly cli: string) {}

  layouts(): Promise<LayoutList> {
    return askCommandLine(this.cli, ['decode', '--list']);
  }

  decode(layout: string, text: string): Promise<Decoded> {
    return askCommandLine(this.cli, ['decode', `--as=${layout}`], text);
  }
}
