# At tick 75: a state with deferred events and an after, a transition that waits, and a submachine with history.
variables: {talks: 0}
events: {Go: {}, Talk: {topic: text}}
entities:
  guard: {scripts: [Guard]}
  door: {scripts: [Door]}
start: [Chatter]
trees:
  Chatter:
    do:
      - wait: 1s
      - emit: {event: Talk, to: guard, data: {topic: weather}}
      - emit: {event: Talk, to: guard, data: {topic: taxes}}
machines:
  Guard:
    states:
      Patrol:
        enter: {log: patrol}
        machine: Rounds
        history: true
        on: {Go: {when: talks == 0, to: Stunned}}
        internal: {Talk: [{set: {talks: talks + 1}}, {log: "about ${event.topic}"}]}
      Stunned:
        enter: {log: stunned}
        exit: {log: awake}
        defer: [Talk]
        run: [{wait: 1s}, {log: groans}]
        after: {time: 2s, to: Patrol}
  Rounds:
    states:
      North: {enter: {log: north}, after: {time: 0.5s, to: South}}
      South: {enter: {log: south}, after: {time: 3s, to: North}}
  Door:
    states:
      Shut: {on: {Go: {do: [{log: creaks}, {wait: 1.5s}, {log: swings}], to: Open}}}
      Open: {enter: {log: open}, on: {Go: end}}
