import { Player } from '../../core/history/player';
import { readSettings } from '../../core/options/table';
import { prepare } from '../../core/prepare';
import { LifeStory } from '../../core/story/life-story';
import { Scouting } from '../../core/story/scouting';

export function playerOf(text: string, options = {}): Player {
  const { run, diagnostics } = prepare(text, readSettings(options));
  if (run === undefined) throw new Error(diagnostics.map((d) => `${d.span.line}: ${d.message}`).join('\n'));
  return new Player(run);
}

export function finish(player: Player): Player {
  while (player.machine.outcome === undefined) player.playSlice();
  if (player.machine.outcome.failure) throw new Error(player.machine.outcome.failure.message);
  return player;
}

export function scoutOf(player: Player): Player {
  return new Player(player.machine, undefined, player.checkpoints);
}

export function tell(player: Player, id: number, scout = scoutOf(player), proceed = () => {}): LifeStory {
  const story = new LifeStory(scout, id);
  story.extend(new Scouting(scout, player.frontier.slice, proceed));
  return story;
}
