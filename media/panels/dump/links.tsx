import type { VNode } from 'preact';
import type { ClassId, DumpObject } from '../../../protocol/dump';
import { formatBytes } from '../parts/format';
import { useNavigation } from './place';

export function ObjectLink({ object, withId }: { object: DumpObject; withId?: boolean }): VNode {
  const { pick } = useNavigation();
  const { id, label, fileId, kind, retainedSize, detached } = object;
  return (
    <>
      <button
        class={`link named ${kind}`}
        title={`${label} ${fileId}, which retains ${formatBytes(retainedSize)}`}
        onClick={() => pick({ object: id })}
      >
        {label}
      </button>
      {withId && kind !== 'root' && <span class="quiet small file-id"> {fileId}</span>}
      {detached && <span class="badge">detached</span>}
    </>
  );
}

interface ClassLinkProps {
  id: ClassId;
  name: string;
  internal?: boolean;
  grew?: boolean;
}

export function ClassLink({ id, name, internal, grew }: ClassLinkProps): VNode {
  const { pick } = useNavigation();
  return (
    <button
      class={`link named ${internal ? 'internal' : ''}`}
      title={internal ? `${name}, which is the runtime’s own` : name}
      onClick={() => pick({ class: id, name, grew })}
    >
      {name}
    </button>
  );
}
