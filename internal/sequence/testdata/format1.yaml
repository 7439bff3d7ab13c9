# The first release wrote format1.save from this project, one second into Scene and with two cutscenes queued. An edit
# had moved three keys across the playhead: `early` had already run, `first` was holding, and `second` was yet to run.
events: {Bell: {}}
sequences:
  Scene:
    length: 6s
    tracks:
      - events:
          - {at: 0.25s, hold: true, do: [{wait: 0.5s}, {log: first}]}
          - {at: 0.75s, do: {log: second}}
          - {at: 2s, do: {log: middle}}
          - {at: 3s, do: {log: early}}
  Next: {tracks: [{events: [{at: 0.5s, do: {log: next}}]}]}
  Rung: {tracks: [{events: [{at: 0.5s, do: {log: rung}}]}]}
triggers:
  - {id: Ring, kind: gameplay_event, event: Bell, sequence: Rung, priority: 5}
