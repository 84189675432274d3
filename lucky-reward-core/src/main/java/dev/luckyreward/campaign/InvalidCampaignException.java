package dev.luckyreward.campaign;

import java.util.List;
import java.util.stream.Collectors;

/** A campaign has mistakes. It lists them all, so that they can be put right in one go. */
public final class InvalidCampaignException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;
    private static final int MAX_IN_MESSAGE = 100;

    /** Each mistake. */
    private final String[] mistakes;

    /** The mistakes in something, such as {@code Campaign 'spring'}. */
    public InvalidCampaignException(String subject, List<String> mistakes) {
        super(
                mistakes.size() == 1
                        ? subject + ": " + mistakes.get(0)
                        : subject + " has " + mistakes.size() + " mistakes:\n"
                                + mistakes.stream()
                                        .limit(MAX_IN_MESSAGE)
                                        .map(mistake -> "- " + mistake)
                                        .collect(Collectors.joining("\n")));
        this.mistakes = mistakes.toArray(String[]::new);
    }

    /** Each mistake, in words that name its culprit. The message shows the first hundred. */
    public List<String> mistakes() {
        return List.of(mistakes);
    }
}
