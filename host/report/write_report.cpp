#include "base/files.hpp"
#include "report/case_table.hpp"
#include "report/problems.hpp"
#include "report/report.hpp"

namespace clstudy::report {

std::string write_report(const Results& results, const std::string& folder, Format format) {
  Document report;
  const Outline outline = outline_of(results);
  for (const Study& study : outline.studies) {
    report.add(Heading{1, study.name});
    report.add(Paragraph{study.plan->question});
    for (const Sweep& sweep : study.sweeps) {
      report.add(Heading{2, sweep.device});
      for (const CaseView& view : sweep.cases) {
        report.add(Paragraph{strong(spaced(view.label(), case_answer(view)))});
        report.add(case_table(view, Detail::full));
      }
      report.append(failure_blocks(sweep));
    }
  }
  const std::string path = folder + "/report." + name_of(format);
  write_file_atomically(path, format == Format::html ? to_html(report) : to_markdown(report));
  return path;
}

}  // namespace clstudy::report
