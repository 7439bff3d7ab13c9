// The peer of BenchmarkExplore. For each line that it reads, it prints how many states and transitions the levers have.
import { createInterface } from "node:readline";
import { assign, createMachine } from "xstate";
import { getAdjacencyMap } from "xstate/graph";

const names = Array.from({ length: Number(process.argv[2]) }, (_, i) => `up${i}`);
const machine = createMachine({
  context: Object.fromEntries(names.map((name) => [name, false])),
  on: Object.fromEntries(names.map((name) => [name, { actions: assign({ [name]: ({ context }) => !context[name] }) }])),
});
const options = {
  events: names.map((type) => ({ type })),
  // These are quicker than the default, which writes JSON.
  serializeState: ({ context }) => names.map((name) => +context[name]).join(""),
  serializeEvent: ({ type }) => type,
};

for await (const _ of createInterface({ input: process.stdin })) {
  const states = Object.values(getAdjacencyMap(machine, options));
  console.log(states.length, states.reduce((sum, state) => sum + Object.keys(state.transitions).length, 0));
}
