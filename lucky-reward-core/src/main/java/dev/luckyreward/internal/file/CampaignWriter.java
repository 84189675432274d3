package dev.luckyreward.internal.file;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.internal.settings.FileForm;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.representer.StandardRepresenter;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** Writes a campaign as the YAML that {@link CampaignReader} reads back as the same campaign. */
public final class CampaignWriter {
    /** YAML needs no quotes around these, but in a bare key {@link SyntaxErrors} takes them for slips. */
    private static final Pattern LIKE_A_SLIP = Pattern.compile("^[/“”‘’]|\"$|:[\\[{]|[\\p{Zs}&&[^ ]]");

    private CampaignWriter() {}

    public static String yaml(Campaign campaign) {
        DumpSettings settings = DumpSettings.builder()
                .setSchema(new CoreSchema())
                .setDefaultFlowStyle(FlowStyle.BLOCK)
                .setSplitLines(false)
                .setDereferenceAliases(true)
                .build();
        StandardRepresenter quoting = new StandardRepresenter(settings) {
            @Override
            protected Node representScalar(Tag tag, String value, ScalarStyle style) {
                return super.representScalar(
                        tag, value, LIKE_A_SLIP.matcher(value).find() ? ScalarStyle.DOUBLE_QUOTED : style);
            }
        };
        return new Dump(settings, quoting).dumpToString(FileForm.of(campaign));
    }
}
