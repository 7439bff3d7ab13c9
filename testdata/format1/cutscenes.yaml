# At tick 75: one cutscene plays with a spawned role and a sub-sequence, two are queued, a trigger is spent, another
# cools down, and an ambient loop is on its way back.
variables: {glow: 0.0, tide: 0.0}
events: {Go: {}}
prefabs:
  Elder: {variables: {mood: 0.0}}
start: [Tide, Story]
triggers:
  - {id: Once, kind: gameplay_event, event: Go, sequence: Bell, consume: true, priority: 5}
  - {id: Often, kind: gameplay_event, event: Cue, sequence: Horn, cooldown: 5s}
trees:
  Story:
    do:
      parallel:
        - [{play: Trial}, {log: "after the trial ${glow}"}]
        - [{wait: 0.2s}, {play: Bell}, {log: after the bell}]
        - [{wait: 0.3s}, {play: Horn}, {log: after the horn}]
  Cues:
    do: {while: true, do: [{emit: Cue}, {wait: 2s}]}
entities:
  herald: {scripts: [Cues]}
sequences:
  Tide:
    ambient: true
    loop: ping_pong
    tracks:
      - {property: tide, keys: [{at: 0s, value: 0}, {at: 1s, value: 4}]}
      - events: [{at: 0.5s, do: {log: wave}}]
  Trial:
    length: 2s
    roles: {elder: {spawn: Elder, at: [5, 5]}}
    tracks:
      - {property: glow, keys: [{at: 2s, value: 8}]}
      - camera: [{at: 0s, look: [0, 0], zoom: 1}, {at: 2s, zoom: 2}]
      - sequences: [{at: 0.5s, play: Plea, with: {judge: elder}}]
      - events: [{at: 0.2s, do: {log: opens}}, {at: 1.8s, do: {log: "closes ${elder.mood}"}}]
  Plea:
    length: 1s
    roles: {judge: required}
    tracks:
      - {property: judge.mood, keys: [{at: 1s, value: 3}]}
      - events: [{at: 0.1s, do: {log: pleads}}, {at: 0.9s, do: {log: rests}}]
  Bell: {length: 0.3s, tracks: [{events: [{at: 0.1s, do: {log: bell}}]}]}
  Horn: {length: 0.3s, tracks: [{events: [{at: 0.1s, do: {log: horn}}]}]}
