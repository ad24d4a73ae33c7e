package catalog

// Rebind returns a copy of a spec from another catalog, served by this one's plugins.
func (c *Catalog) Rebind(spec *Spec) *Spec {
	rebound := spec.Portable()
	for _, part := range rebound.All() {
		part.Origin = c.entries[part.Plugin].origin
	}
	return rebound
}
