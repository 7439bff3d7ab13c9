variables: {gold: 0}
events: {A: {}, B: {}, C: {}, D: {}, E: {}, F: {}, G: {}}
entities:
  hero: {tags: [Player, Key.Red]}
  hall: {volume: {circle: 9}}
sequences:
  S: {length: 1s}
triggers:
  - {id: Low, kind: gameplay_event, event: A, sequence: S, consume: true, when: gold > 0} # warn never-wins: "High" answers
  - {id: High, kind: gameplay_event, event: A, sequence: S, priority: 1}
  - {id: Tie, kind: gameplay_event, event: A, sequence: S, priority: 1} # warn never-wins: declared first
  - {id: Spent, kind: gameplay_event, event: B, sequence: S, consume: true}
  - {id: AfterSpent, kind: gameplay_event, event: B, sequence: S}
  - {id: Guarded, kind: gameplay_event, event: C, sequence: S, when: gold > 0}
  - {id: SameGuard, kind: gameplay_event, event: C, sequence: S, when: gold > 0} # warn never-wins
  - {id: Unguarded, kind: gameplay_event, event: C, sequence: S}
  - {id: Cooling, kind: gameplay_event, event: D, sequence: S, cooldown: 5s}
  - {id: Meanwhile, kind: gameplay_event, event: D, sequence: S}
  - {id: Unsafe, kind: gameplay_event, event: E, sequence: S, replay_safe: false}
  - {id: InPlayback, kind: gameplay_event, event: E, sequence: S}
  - {id: AnyKey, kind: gameplay_event, event: F, sequence: S, required_tag: Key}
  - {id: RedKey, kind: gameplay_event, event: F, sequence: S, required_tag: Key.Red} # warn never-wins
  - {id: NoKey, kind: gameplay_event, event: F, sequence: S}
  - {id: Heads, kind: gameplay_event, event: G, sequence: S, when: random() < 0.5}
  - {id: Tails, kind: gameplay_event, event: G, sequence: S, when: random() < 0.5}
  - {id: Players, kind: area_enter, volume: hall, sequence: S}
  - {id: Others, kind: area_enter, volume: hall, sequence: S, by: any}
  - {id: Holders, kind: area_enter, volume: hall, sequence: S, by: Key} # warn never-wins: "Others"
scenarios: {as the game does: [{set: {gold: 1}}]}
