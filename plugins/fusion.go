package plugins

// fusion holds the regularised Laplacian, the kernels of side data, and their fusions.
var fusion = family{}
