# Markers, loops that are no whole number of ticks long, and a last subtitle without `for`.
variables: {beats: 0, reveal: 0.0}
entities:
  hero: {scripts: [Steps]}
trees:
  Steps: {do: {while: true, do: [{wait_for: Animation.Marker}, {set: {beats: beats + 1}}]}}
sequences:
  Reveal:
    markers: {reveal: 0.5s, bow: reveal + 0.25s}
    length: bow + 0.25s
    tracks:
      - property: reveal
        keys: [{at: reveal, value: 30}]
      - events:
          - {at: reveal - 0.25s, do: {log: "before ${reveal}"}}
          - {at: reveal + 0.1s, do: {log: after}}
          - {at: bow, do: {log: bow}}
  Shortcut:
    markers: {finale: 9s}
    tracks:
      - events:
          - {at: 0s, do: {playback: {seek: finale}}}
          - {at: 1s, do: {log: middle}}
          - {at: finale, do: {log: finale}}
  # Each of these is 2.4 ticks long.
  Beat: {ambient: true, loop: true, length: 40ms, tracks: [{events: [{at: 20ms, do: {set: {beats: beats + 1}}}]}]}
  Swing: {ambient: true, loop: ping_pong, tracks: [{events: [{at: 40ms, do: {set: {beats: beats + 1}}}]}]}
  Once: {ambient: true, length: 40ms, tracks: [{events: [{at: 20ms, do: {set: {beats: beats + 1}}}]}]}
  Band: {length: 1s, tracks: [{sequences: [{at: 0s, play: Beat}]}]}
  March:
    length: 1s
    tracks: [{animation: [{at: 0s, role: hero, clip: walk, loop: true, every: 40ms, markers: [{at: 0s, name: step}]}]}]
  Farewell:
    tracks:
      - subtitles:
          - {at: 0s, text: First}
          - {at: 0.5s, text: Last}
  Cleared:
    tracks:
      - subtitles:
          - {at: 0s, text: First}
          - {at: 0.5s, text: ""}
scenarios:
  keys stand at markers:
    - launch: Reveal
    - tick: 36
    - expect_log: [before 15]
    - tick: 1
    - expect_log: [after]
    - tick: 9
    - expect_log: [bow]
    - tick: 14
    - expect: running('Reveal')
    - tick: 1
    - expect: not running('Reveal')
  a key seeks to a marker:
    - launch: Shortcut
    - tick: 3
    - expect_log: [finale]
  so does another script:
    - launch: Reveal
    - tick: 1
    - playback: {sequence: Reveal, seek: bow}
    - tick: 2
    - expect_log: [bow]
  a loop keeps its length:
    - launch: Beat
    - tick: 61
    - expect: beats == 25
  so does a ping-pong:
    - launch: Swing
    - tick: 61
    - expect: beats == 13
  and one that is made to loop later:
    - launch: Once
    - playback: {sequence: Once, loop: true}
    - tick: 61
    - expect: beats == 25
  and a sub-sequence:
    - launch: Band
    - tick: 61
    - expect: beats == 25
  and the markers of a looping clip:
    - launch: March
    - tick: 60
    - expect: beats == 25
  a last subtitle gets time to be read:
    - launch: Farewell
    - tick: 2.5s
    - expect: running('Farewell')
    - tick: 1
    - expect: not running('Farewell')
  an empty one only ends the one before:
    - launch: Cleared
    - tick: 31
    - expect: not running('Cleared')
