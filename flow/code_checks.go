package flow

// CodeAmbiguous is found while loading, for text that can be read in two ways.
const CodeAmbiguous Code = "ambiguous"

// More codes of the checker's warnings.
const (
	CodeNeverStarted Code = "never-started"
	CodeNeverLoaded  Code = "never-loaded"
	CodeNeverSet     Code = "never-set"
	CodeNoOptions    Code = "no-options"
	CodeNoVolume     Code = "no-volume"
	CodeSkipDiffers  Code = "skip-differs"
)
