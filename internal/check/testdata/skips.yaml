variables: {lit: false, gold: 0, hour: 0, mood: 0, open: false, rung: false, late: false, glow: 0}
events: {Attack: {}, Poke: {}, Pull: {}}
prefabs:
  Sleeper: {scripts: [Wake]}
entities:
  troll: {scripts: [Temper]}
  gate: {scripts: [Gate]}
levels:
  tower: {start: [Ring]}
start: [Day]
trees:
  Fuse: {do: [{wait: 1s}, {set: {lit: true, gold: gold + 1}}]}
  Slow: {do: [{wait: 60s}, {set: {late: true}}]}
  Wake: {do: [{wait: 1s}, {wait_for: Attack}, {log: awake}]}
  Ring: {do: [{wait: 1s}, {set: {rung: true}}]}
  Day: {do: {while: true, do: [{wait: 10s}, {set: {hour: hour + 1}}]}}
machines:
  Temper:
    states:
      Calm: {on: {Poke: Cross}}
      Cross: {after: {time: 1s, to: Furious}}
      Furious: {enter: {set: {mood: 2}}}
graphs:
  Gate:
    nodes:
      pulled: {on: Pull}
      creak: {wait: 1s}
      swing: {set: {open: true}}
    wires: [pulled -> creak -> swing]
sequences:
  Glow: {ambient: true, tracks: [{events: [{at: 1s, do: {set: {glow: 1}}}]}]}
  Differs:
    tracks:
      - events:
          - {at: 0s, do: [{launch: Fuse}, {spawn: {prefab: Sleeper}}, {load: tower}, {emit: Poke}, {emit: Pull}, {launch: Glow}]}
          - {at: 2s, do: {if: lit, then: {log: boom}}} # warn skip-differs
          - {at: 2s, do: {set: {lit: false}}} # warn skip-differs
          - {at: 2s, do: {emit: Attack}} # warn skip-differs
          - {at: 2s, do: {log: "${rung}"}} # warn skip-differs
          - {at: 2s, do: {log: "${mood}"}} # warn skip-differs
          - {at: 2s, do: {log: "${open}"}} # warn skip-differs
          - {at: 2s, do: {log: "${glow}"}} # warn skip-differs
          - {at: 2s, do: {log: "${hour}"}} # warn skip-differs
          - {at: 2s, do: {launch: Fuse}} # warn skip-differs
      - sequences: [{at: 1s, play: Part}]
  Part:
    tracks:
      - events:
          - {at: 0.5s, do: {log: "${lit}"}} # warn skip-differs
  Same:
    tracks:
      - events:
          - {at: 0s, do: [{launch: Fuse}, {launch: Slow}, {log: "${lit} ${hour}"}]}
          - {at: 0.5s, do: {log: "${lit}"}}
          - {at: 2s, do: [{set: {gold: gold + 5}}, {log: "${late}"}]}
          - {at: 2s, cosmetic: true, do: {log: "${lit}"}}
          - {at: 3s, hold: true, do: [{wait_until: lit}, {log: "${gold}"}]}
          - {at: 4s, hold: true, do: [{run: Ring}, {log: "${rung}"}]}
  Watched:
    skippable: false
    tracks: [{events: [{at: 0s, do: {launch: Fuse}}, {at: 2s, do: {log: "${lit}"}}]}]
scenarios:
  as the game does:
    - launch: Differs
    - launch: Same
    - launch: Watched
