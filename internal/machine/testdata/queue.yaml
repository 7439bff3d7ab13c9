variables: {count: 0}
events: {Open: {}, Talk: {}, A: {}, B: {}, Slow: {}}
sequences:
  Still: {length: 2s, freeze: true, tracks: []}
machines:
  Door:
    states:
      Shut: {on: {Open: Open}, defer: [Talk]}
      Open: {on: {Talk: {do: {set: {count: count + 1}}, to: Open}}}
  Picky:
    states:
      First: {defer: [A, B], on: {Open: Second}}
      Second: {defer: [A], on: {B: Third}}
      Third: {enter: {emit: Talk}, internal: {A: {log: a}, B: {log: b}, Talk: {log: newer}}}
  Hasty:
    states:
      First: {defer: [A], on: {Open: Second}}
      Second: {run: {log: run}, internal: {A: {log: a}}, done: Third}
      Third: {enter: {log: third}}
  Ticking:
    states:
      A: {internal: {Level.Update: {set: {count: count + 1}}}, on: {Slow: {do: {wait: 1m}, to: A}}}
  Sleepy:
    states:
      A: {after: {time: 1s, to: B}, internal: {Talk: {log: talk}}}
      B: {}
scenarios:
  a full queue is worked off, however many transitions that takes:
    - launch: Door
    - {repeat: 1024, do: {emit: Talk}}
    - emit: Open
    - tick: 1
    - expect: count == 1024
  one more is an error:
    - launch: Door
    - {repeat: 1025, do: {emit: Talk}}
    - emit: Open
    - tick: 1
    - expect_diagnostic: queue-overflow
    - expect: count == 1024
  what has gone leaves room:
    - launch: Door
    - {repeat: 1024, do: {emit: {event: Talk, expire: 1s}}}
    - tick: 2s
    - {repeat: 3000, do: {emit: {event: Talk, queue: keep_last}}}
    - emit: Open
    - tick: 1
    - expect: count == 1
  an event that is deferred again keeps its place:
    - launch: Picky
    - emit: A
    - emit: B
    - emit: B
    - emit: A
    - emit: Open
    - tick: 1
    - expect_log: [a, b, a, newer]
  a state is offered the queue before it is done:
    - launch: Hasty
    - emit: A
    - emit: Open
    - tick: 1
    - expect_log: [run, a, third]
  what comes in each tick is not queued:
    - launch: Ticking
    - emit: Slow
    - tick: 1m
    - tick: 3
    - expect: count == 2
  a freeze holds timers and events:
    - launch: Sleepy
    - launch: Still
    - tick: 2
    - emit: Talk
    - tick: 100
    - expect_log: []
    - tick: 30
    - expect_log: [talk]
    - expect: in_state('Sleepy', 'A')
    - tick: 1s
    - expect: in_state('Sleepy', 'B')
