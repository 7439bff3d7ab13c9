# The editor's Tests tab runs these, as do stagecraft test and stagecraft explore.
goals:
  be blessed: blessed

scenarios:
  the keeper opens the gate:
    - teleport: {entity: hero, to: [170, 60]}
    - interact: hero
    - tick: 1
    - answer: I have come to see the shrine.
    - advance: true
    - expect: gate_open
    - teleport: {entity: hero, to: [370, 100]}
    - tick: 6s
    - expect: blessed and quest('Pilgrimage') == 'done'
