package dev.luckyreward.benchmark;

import dev.luckyreward.benchmark.Load.Round;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ExecutionException;

/** Runs a subject and its baseline in interleaved rounds, and compares their medians. */
record Comparison(String subjectName, Load.Action subject, String baselineName, Load.Action baseline) {

    record Result(int threads, Round subject, Round baseline) {
        double ratio() {
            return subject.perSecond() / baseline.perSecond();
        }

        double p99Ratio() {
            return subject.p99Millis() / baseline.p99Millis();
        }

        String json() {
            return String.format(
                    Locale.ROOT,
                    "{\"threads\": %d, \"ratio\": %.3f, \"p99Ratio\": %.3f, \"spinsPerSecond\": %.0f}",
                    threads,
                    ratio(),
                    p99Ratio(),
                    subject.perSecond());
        }
    }

    List<Result> run(Options options) throws InterruptedException, ExecutionException {
        Load.warmUp(subject, baseline);
        List<Result> results = new ArrayList<>();
        for (int threads : options.threads()) {
            results.add(measure(threads, options));
        }
        System.out.printf(
                "%nthreads  ratio  p99 ratio  %12s/s  %12s/s  %12s p99  %12s p99%n",
                subjectName, baselineName, subjectName, baselineName);
        for (Result result : results) {
            System.out.printf(
                    Locale.ROOT,
                    "%7d  %5.2f  %9.2f  %14.0f  %14.0f  %13.2f ms  %13.2f ms%n",
                    result.threads,
                    result.ratio(),
                    result.p99Ratio(),
                    result.subject.perSecond(),
                    result.baseline.perSecond(),
                    result.subject.p99Millis(),
                    result.baseline.p99Millis());
        }
        return results;
    }

    private Result measure(int threads, Options options) throws InterruptedException, ExecutionException {
        List<Round> ofSubject = new ArrayList<>();
        List<Round> ofBaseline = new ArrayList<>();
        for (int round = 0; round < options.rounds(); round++) {
            // Each side goes first in turn, since the second inherits the first one's unflushed pages.
            if (round % 2 == 0) {
                ofSubject.add(Load.run(threads, options.round(), subject));
            }
            ofBaseline.add(Load.run(threads, options.round(), baseline));
            if (round % 2 == 1) {
                ofSubject.add(Load.run(threads, options.round(), subject));
            }
            System.out.printf(
                    Locale.ROOT,
                    "%4d threads, round %d of %d: %s %.0f/s, %s %.0f/s%n",
                    threads,
                    round + 1,
                    options.rounds(),
                    subjectName,
                    ofSubject.get(round).perSecond(),
                    baselineName,
                    ofBaseline.get(round).perSecond());
        }
        return new Result(threads, median(ofSubject), median(ofBaseline));
    }

    static Round median(List<Round> rounds) {
        return new Round(Load.median(rounds, Round::perSecond), Load.median(rounds, Round::p99Millis));
    }
}
