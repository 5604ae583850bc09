export { formatBytes, formatCount, plural } from '../../../protocol/format';

export function fileName(path: string): string {
  return path.replace(/^.*[\\/]/, '');
}
