package plugins

// links holds the link predictors and the kernels that read the network alone.
var links = family{}
