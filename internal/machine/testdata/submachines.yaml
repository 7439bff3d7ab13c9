events: {Away: {}, Back: {}, Step: {}, Deep: {}, Slow: {}, Quit: {}, Talk: {n: int}, Ping: {}, Both: {}}
machines:
  Top:
    states:
      In:
        machine: Middle
        with: {rank: 7}
        history: true
        internal: {Ping: {log: top}}
        on: {Away: Out, Both: Out, Slow: {do: {wait: 1s}, to: In}}
      Out: {on: {Back: In, Step: Plain}}
      Plain: {machine: Middle, with: {rank: 1}, done: Out}
  Middle:
    inputs: {rank: int}
    start: {do: {log: "start ${rank}"}, to: M1}
    states:
      M1: {on: {Step: M2, Quit: end}, internal: {Ping: {log: middle}, Both: {log: heard}, Talk: {log: "talk ${event.n}"}}}
      M2: {machine: Bottom, history: true, on: {Step: M1, Talk: {do: {wait: 1s}, to: M1}}}
  Bottom:
    states: {B1: {on: {Deep: B2}}, B2: {}}
  Defers:
    states:
      Busy: {machine: Mumble, defer: [Talk, Quit], on: {Back: Free, Away: Busy}}
      Free: {machine: Middle, with: {rank: 2}, done: Over}
      Over: {}
  Mumble:
    states: {M: {internal: {Talk: {log: "mumble ${event.n}"}}}}
  Timed:
    states:
      A: {machine: Middle, with: {rank: 3}, run: {wait: 1s}, done: B}
      B: {}
scenarios:
  it hears after its parent, unless the parent left:
    - launch: Top
    - emit: Ping
    - emit: Both
    - tick: 1
    - expect_log: [start 7, top, middle]
  history reaches every level, and passes over start:
    - launch: Top
    - emit: Step
    - emit: Deep
    - emit: Away
    - tick: 1
    - expect: not running('Middle') and not running('Bottom')
    - save_and_restore: true
    - emit: Back
    - tick: 1
    - expect: in_state('Middle', 'M2') and in_state('Bottom', 'B2')
    - expect_log: [start 7]
  history lasts for a state that the submachine had left:
    - launch: Top
    - emit: Step
    - emit: Deep
    - emit: Step
    - emit: Away
    - emit: Back
    - emit: Step
    - tick: 1
    - expect: in_state('Bottom', 'B2')
  history belongs to one state:
    - launch: Top
    - emit: Step
    - emit: Away
    - emit: Step
    - tick: 1
    - expect: in_state('Top', 'Plain') and in_state('Middle', 'M1')
  one that was between states resumes where it came from:
    - launch: Top
    - emit: Step
    - emit: {event: Talk, data: {n: 1}}
    - emit: Away
    - emit: Back
    - tick: 2s
    - expect: in_state('Middle', 'M2')
  one that has ended starts afresh:
    - launch: Top
    - emit: Quit
    - emit: Away
    - emit: Back
    - tick: 1
    - expect_log: [start 7, start 7]
  its end makes the state done:
    - launch: Top
    - emit: Away
    - emit: Step
    - emit: Quit
    - tick: 1
    - expect: in_state('Top', 'Out')
  unless the state has a run:
    - launch: Timed
    - emit: Quit
    - tick: 59
    - expect: in_state('Timed', 'A')
    - tick: 1
    - expect: in_state('Timed', 'B')
  its events wait for a transition of its parent:
    - launch: Top
    - emit: Slow
    - emit: {event: Talk, data: {n: 1}}
    - tick: 1s
    - expect_log: [start 7]
    - tick: 1
    - expect_log: [talk 1]
  it hears what its parent defers, and so does the next one:
    - launch: Defers
    - emit: {event: Talk, data: {n: 1}}
    - emit: Quit
    - tick: 1
    - expect_log: [mumble 1]
    - emit: Away # deferred again, it is not heard again
    - tick: 1
    - expect_log: []
    - emit: Back
    - tick: 1
    - expect_log: [start 2, talk 1]
    - expect: in_state('Defers', 'Over')
