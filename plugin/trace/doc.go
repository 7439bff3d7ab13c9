// Package trace tells what scripts did, and why. It needs no window.
//
//   - [Start] begins a [Trace] of a stage, and [Trace.Stop] ends it. A stage that is not traced pays nothing.
//   - [Trace.Records] is the causal log.
//   - [Trace.Causes] tells what led to a record, and [Trace.Effects] who heard, deferred or discarded an event.
//   - [Trace.Trigger] tells why a trigger did or did not fire.
//   - [Trace.Coverage] lists what has not run.
//   - [Trace.Break] sets a breakpoint, and [Trace.Hit] tells when a script has come to one.
//
// A trace keeps the latest 65,536 records, in about 10 MB. It never changes what scripts do.
package trace
