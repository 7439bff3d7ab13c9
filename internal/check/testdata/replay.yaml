variables: {gold: 0, light: 0.0}
events: {A: {}, B: {}, C: {}, D: {}, E: {}}
entities:
  hero: {at: [0, 0], variables: {glow: 0.0}}
sequences:
  Show:
    length: 1s
    variables: {count: 0}
    tracks:
      - events: [{at: 0s, do: [{log: hello}, {set: {count: 1}}, {set: {gold: 1}, enabled: false}]}]
      - {property: light, keys: [{at: 1s, value: 1}], end: restore}
      - {property: hero.position, keys: [{at: 1s, value: [1, 1]}]}
  Outer: {length: 1s, tracks: [{sequences: [{at: 0s, play: Pay}]}]}
  Pay: {length: 1s, tracks: [{events: [{at: 0s, do: {if: gold < 9, then: {set: {gold: 9}}}}]}]}
  Glow: {length: 1s, tracks: [{property: hero.glow, keys: [{at: 1s, value: 1}]}]}
  Mark: {length: 1s, tracks: [{events: [{at: 0s, do: {tag: Seen}}]}]}
triggers:
  - {id: A, kind: gameplay_event, event: A, sequence: Show, replay_safe: false}
  - {id: B, kind: gameplay_event, event: B, sequence: Outer, replay_safe: false} # warn replay-diverges: Pay sets gold at a.yaml:14
  - {id: C, kind: gameplay_event, event: C, sequence: Glow, replay_safe: false} # warn replay-diverges: animates hero.glow
  - {id: D, kind: gameplay_event, event: D, sequence: Mark, replay_safe: false} # warn replay-diverges: tag
  - {id: E, kind: gameplay_event, event: E, sequence: Pay}
