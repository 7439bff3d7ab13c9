events: {Ping: {}, Own: {}, All: {}, Shut: {}, Open: {}, Slow: {}, Talk: {n: int}, Note: {}}
entities:
  ann: {scripts: [Outer, Beside, Door]}
machines:
  Outer:
    states:
      A:
        machine: Inner
        internal:
          Ping: {log: outer}
          Own: {emit: {event: Ping, scope: state}}
          All: {emit: {event: Ping, to: self, scope: entity}}
  Inner:
    states: {I: {machine: Innermost, internal: {Ping: {log: inner}}}}
  Innermost:
    states: {J: {internal: {Ping: {log: innermost}}}}
  Beside:
    states: {S: {internal: {Ping: {log: beside}}}}
  Door:
    states:
      Open:
        on: {Shut: Shut, Slow: {do: {wait: 1s}, to: Open}}
        internal: {Talk: {log: "${event.n}"}, Note: {log: note}}
      Shut: {on: {Open: Open}, defer: [Talk, Note]}
scenarios:
  scope entity:
    - emit: {event: All, to: ann}
    - tick: 1
    - expect_log: [outer, inner, innermost, beside]
  scope state:
    - emit: {event: Own, to: ann}
    - tick: 1
    - expect_log: [inner, innermost]
  substates false:
    - emit: {event: Ping, substates: false}
    - emit: {event: Ping, substates: true}
    - tick: 1
    - expect_log: [outer, beside, outer, inner, innermost, beside]
  internal false still moves a machine, and is still deferred:
    - emit: {event: Shut, internal: false}
    - emit: {event: Talk, data: {n: 1}, internal: false}
    - emit: {event: Talk, data: {n: 2}, internal: true}
    - tick: 1
    - expect: in_state(ann, 'Door', 'Shut')
    - emit: Open
    - tick: 1
    - expect_log: ["2"]
  queue multiple:
    - emit: Shut
    - emit: {event: Talk, data: {n: 1}}
    - emit: Note
    - emit: {event: Talk, data: {n: 2}, queue: multiple}
    - emit: Open
    - tick: 1
    - expect_log: ["1", note, "2"]
  queue keep_first:
    - emit: Shut
    - emit: Note
    - emit: {event: Talk, data: {n: 1}, queue: keep_first}
    - emit: {event: Talk, data: {n: 2}, queue: keep_first}
    - emit: Open
    - emit: {event: Talk, data: {n: 3}, queue: keep_first}
    - tick: 1
    - expect_log: [note, "1", "3"]
  queue keep_last, while a transition waits:
    - emit: Slow
    - emit: {event: Talk, data: {n: 1}}
    - emit: {event: Talk, data: {n: 2}}
    - emit: Note
    - emit: {event: Talk, data: {n: 3}, queue: keep_last}
    - tick: 2s
    - expect_log: [note, "3"]
  an event as old as its expiry is handled:
    - emit: Shut
    - emit: {event: Talk, data: {n: 1}, expire: 1s}
    - tick: 59
    - emit: Open
    - tick: 1
    - expect_log: ["1"]
  an older one is not:
    - emit: Shut
    - emit: {event: Talk, data: {n: 1}, expire: 1s}
    - tick: 30
    - save_and_restore: true
    - tick: 30
    - emit: Open
    - tick: 1
    - expect_log: []
    - expect_diagnostic: event-expired
  an expired event does not keep a new one out:
    - emit: Shut
    - emit: {event: Talk, data: {n: 1}, expire: 1s}
    - tick: 2s
    - emit: {event: Talk, data: {n: 2}, queue: keep_first}
    - emit: Open
    - tick: 1
    - expect_log: ["2"]
