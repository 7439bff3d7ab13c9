package flow

// CodeAmbiguous is found while loading, for text that can be read in two ways.
const CodeAmbiguous Code = "ambiguous"
