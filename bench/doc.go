// Package bench times Stagecraft beside its peers. Within one workload, one op is the same work for every impl.
package bench
