package report

import (
	"maps"
	"regexp"

	"github.com/ppilab/ppilab/interfaces"
)

// A glossary says what columns mean, so that a reader who has only the page can understand it.
type glossary map[string]string

func (g glossary) with(more glossary) glossary {
	all := maps.Clone(g)
	maps.Copy(all, more)
	return all
}

// patternMeanings are for columns that are named after a number or a part.
var patternMeanings = []struct {
	name    *regexp.Regexp
	meaning string
}{
	{regexp.MustCompile(`^(.+)_similarity$`), "How alike the two are by $1."},
	{regexp.MustCompile(`^evidence_(.+)$`), "The pair's $1 in your evidence."},
	{regexp.MustCompile(`^gene_names?(_[ab])?$`), "From the file of gene names."},
	{regexp.MustCompile(`^p_at_(\d+)$`), "The share of hidden interactions among the best $1 pairs."},
	{regexp.MustCompile(`^hits_at_(\d+)$`), "The share of hidden interactions that score above all but the best $1 negatives."},
	{regexp.MustCompile(`^(.+)_both_seen$`), "$1 among pairs of two proteins that training saw."},
	{regexp.MustCompile(`^(.+)_one_unseen$`), "$1 among pairs with one protein that training did not see."},
	{regexp.MustCompile(`^(.+)_two_unseen$`), "$1 among pairs of two proteins that training did not see."},
}

// of returns "" for a column that an outside plugin has made up.
func (g glossary) of(column string) string {
	if meaning, listed := g[column]; listed {
		return meaning
	}
	for _, pattern := range patternMeanings {
		if pattern.name.MatchString(column) {
			return pattern.name.ReplaceAllString(column, pattern.meaning)
		}
	}
	return ""
}

const scoreMeaning = "The method's own measure. Higher is likelier, but it only ranks within one run."

var linkMeanings = glossary{
	"score":           scoreMeaning,
	"rank":            "The pair's place among the predicted partners of protein A.",
	"known":           "Whether the network has the pair already.",
	"degree_a":        "The number of protein A's known partners.",
	"degree_b":        "The number of protein B's known partners.",
	"shared_partners": "The number of proteins that are known to bind both.",
	"via":             "Some of those, the least connected first.",
	"paths_of_3":      "The number of paths of three interactions between the two.",
	"like_a":          "The known partner of B that is most like A.",
	"like_b":          "The known partner of A that is most like B.",
	"sources":         "The networks that have a step of the shortest paths between the two, the one with most first.",
	"interologs":      "Interactions of their orthologues, each with its source.",
	"top_features":    "The features that raised the score most above that of a typical pair.",
	"shared_go":       "GO terms that both have, the rarest first.",
	"shared_domains":  "Domains that both have, the rarest first.",
}

var auditMeanings = glossary{
	"score":        "The support: the log odds of an interaction against a decoy with the same degrees. Below 0 it looks more like a decoy.",
	"hidden_score": "The predictor's score of the pair while it was hidden.",
	"weight":       "Its weight in the network, which does not enter its support.",
}

var complexMeanings = glossary{
	"score":              scoreMeaning,
	"probability":        "The chance that it matches a known complex that the method was not shown.",
	"size":               "The number of members.",
	"family":             "Complexes that overlap much share this number.",
	"member_scores":      "How firmly a member belongs, from 0 to 1.",
	"status":             "Known has the same members as a known complex, a variant matches one (affinity above 0.25), and new matches none.",
	"nearest_known":      "The known complex that is most like it.",
	"known_affinity":     "The overlap with that one: the shared members squared, over the product of the two sizes.",
	"new":                "Whether it matches no known complex.",
	"added":              "The members that the nearest known complex lacks.",
	"missing":            "The members of the nearest known complex that it lacks.",
	"interactions":       "The interactions among the members. From elution or pull-downs, they are those that the method infers.",
	"density":            "Their share of all pairs of members.",
	"loosest_member":     "The member that is least tied to the others.",
	"shared_partners":    "Outsiders that interact with more than half of the members.",
	"term":               "The GO term whose proteins are most like the members.",
	"term_name":          "That term's name.",
	"term_members":       "The number of members that have it.",
	"scorer_probability": "How much its shape is that of a known complex.",
}

var metricMeanings = glossary{
	"auroc":                "The chance that a hidden interaction outranks another pair. Knowing the hubs already earns much of it.",
	"auprc":                "Average precision: how much of the top of the ranking is hidden interactions.",
	"auprc_all_pairs":      "The AUPRC among all pairs, estimated from the sampled negatives.",
	"auprc_all_pairs_low":  "The lower end of that estimate's 95% interval.",
	"auprc_all_pairs_high": "The upper end of that estimate's 95% interval.",
	"ndcg":                 "Normalised discounted cumulative gain, which rewards hidden interactions near the top.",
	"auroc_degree":         "AUROC weighted so that knowing the hubs earns about 0.5.",
	"mrr":                  "The mean of one over a hidden interaction's rank among the negatives.",
	"calibration_ratio":    "The hidden interactions that the probabilities expect among the best 1,000 pairs, over those that are there. 1 is ideal.",
	"calibration_error":    "The mean gap between probability and share of hidden interactions in the best 10,000 pairs, relative to that share. 0 is ideal.",

	"precision": "The share of predicted complexes that match a known one.",
	"recall":    "The share of known complexes that match a predicted one.",
	"f":         "The harmonic mean of precision and recall, which near-duplicates inflate.",
	"f_matched": "F with each complex matched at most once.",
	"mmr":       "The maximum matching ratio: the mean overlap of known complexes with their own predicted ones.",
	"sn":        "Clustering-wise sensitivity: how much of each known complex one prediction covers.",
	"ppv":       "Clustering-wise positive predictive value: how much of each prediction lies in one known complex.",
	"accuracy":  "The geometric mean of sn and ppv.",

	"predictions": "The number of predicted complexes.",
	"unscored":    "The pairs that another tool's file left out, which tie for last place.",
	"seconds":     "The time of one repeat.",
	"peak_mb":     "The plugins' peak memory in megabytes.",
}

// tableMeanings are for all other tables: statistics, and what plugins record.
var tableMeanings = metricMeanings.with(glossary{
	"baseline":        "The method that it is compared with.",
	"difference":      "The method's mean less the baseline's, on the same splits.",
	"low":             "The lower end of the 95% interval.",
	"high":            "The upper end of the 95% interval.",
	"p":               "The chance of so large a difference if the two were equally good.",
	"p_holm":          "p, corrected for comparing several methods.",
	"test":            "The kind of paired test.",
	"negatives":       "What the hidden interactions were ranked against.",
	"by":              "Degree is the lower of the pair's two in the training network, and distance the length of the shortest path there.",
	"positives":       "The hidden interactions in the group, over all repeats.",
	"observed":        "The share of hidden interactions among these pairs.",
	"pairs":           "The pairs in this stretch of the ranking, over all repeats.",
	"settings":        "The point of the grid.",
	"validation":      "The metric on the validation set.",
	"known_complexes": "The known complexes that lie on the network.",
	"model":           "Which of the predictor's models the row is about.",
	"importance":      "How much the model relies on the feature.",
})

// recordCaptions say what the tables are that built-in plugins record.
var recordCaptions = map[string]string{
	interfaces.Importances: "What the model relies on over all, as shares of 1. Features that say the same can stand in for each other, so each may get little.",
	"weights":              "The weight that each kernel got in the fusion.",
	"coverage":             "How much of the network the side data says anything about.",
}

var splitMeanings = glossary{
	"training":          "The interactions that the methods saw.",
	"test":              "The interactions that were hidden.",
	"validation":        "The interactions that settings were chosen on.",
	"components":        "The connected pieces of the training network.",
	"smallest":          "The proteins in the smallest piece.",
	"mean_size":         "The mean number of proteins in a piece.",
	"largest":           "The proteins in the largest piece.",
	"proteins_left_out": "The proteins that are in no judged pair.",
	"test_left_out":     "The test interactions that could not be judged.",
	"training_dropped":  "The interactions that left training because the test has them.",
}
