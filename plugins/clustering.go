package plugins

// clustering holds the unsupervised complex predictors.
var clustering = family{}
