package annotations

import (
	"slices"
	"strconv"
	"strings"
)

// physicalInteraction holds the number of ECO:0000353, which is IPI, and those of the
// terms below it, from the Evidence and Conclusion Ontology's gaf-eco-mapping-derived.txt.
var physicalInteraction = []int{
	353, 1150, 1151, 1152, 1164, 1170, 1180, 1181, 1183, 1188, 1226, 1227, 1229, 1242, 1244, 1245, 1269, 1807,
	5620, 5626, 5627, 5631, 5634, 5640, 5643, 5644, 5647, 5652, 5656, 5669, 5805, 6007, 6008, 6009, 6011, 6030,
	6074, 6075, 6076, 6077, 6078, 6079, 6080, 6081, 6082, 6083, 6084, 6085, 6086, 6087, 6088, 6089, 6090,
	6277, 6293, 6295, 6297, 6303, 6309, 6321, 6327, 6329, 7009, 7020, 7022, 7024, 7026, 7028, 7030, 7032, 7034, 7074, 7129, 7706,
}

// isFromInteraction reports whether an evidence code, of GO's or of ECO's, says "inferred from physical interaction".
func isFromInteraction(code string) bool {
	digits, isECO := strings.CutPrefix(code, "ECO:")
	if !isECO {
		return code == "IPI"
	}
	number, _ := strconv.Atoi(digits)
	return slices.Contains(physicalInteraction, number)
}

// isNoData reports whether an evidence code says that nothing is known.
func isNoData(code string) bool { return code == "ND" || code == "ECO:0000307" }

// denies reports whether a qualifier, such as "NOT|located_in", negates its term.
func denies(qualifier string) bool {
	for part := range strings.SplitSeq(qualifier, "|") {
		if strings.EqualFold(part, "NOT") || strings.HasPrefix(part, "NOT ") {
			return true
		}
	}
	return false
}
