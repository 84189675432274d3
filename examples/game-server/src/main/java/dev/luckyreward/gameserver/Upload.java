package dev.luckyreward.gameserver;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.CampaignFile;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.ContentTooLargeResponse;
import io.javalin.http.Context;
import io.javalin.http.UploadedFile;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Reads a campaign file that was uploaded with its sheets. */
final class Upload {
    static final int MAX_BYTES = 16 << 20;

    private Upload() {}

    /** The campaign, scheduled for the query's {@code effectiveAt} if it has one. */
    static Campaign read(Context ctx, Instant now) {
        Map<String, byte[]> files = files(ctx);
        List<String> names =
                files.keySet().stream().filter(CampaignFolder::isCampaignFile).toList();
        if (names.size() != 1) {
            throw new BadRequestResponse(
                    "Send one .yaml or .json campaign file with its sheets, not " + files.keySet());
        }
        Campaign campaign = CampaignFile.read(names.get(0), files);
        return Input.instant(ctx, "effectiveAt")
                .map(time -> {
                    if (!time.isAfter(now)) {
                        throw new BadRequestResponse("The time to take effect, " + time + ", has passed");
                    }
                    return campaign.scheduledFor(time);
                })
                .orElse(campaign);
    }

    /** The uploaded files, by name. */
    static Map<String, byte[]> files(Context ctx) {
        long length = ctx.req().getContentLengthLong();
        if (length > MAX_BYTES) {
            discard(ctx, Math.min(length, 4L * MAX_BYTES));
            throw new ContentTooLargeResponse("The files are over " + (MAX_BYTES >> 20) + " MB together");
        }
        Map<String, byte[]> files = new TreeMap<>();
        for (UploadedFile file : parts(ctx)) {
            try (InputStream content = file.content()) {
                if (files.put(file.filename(), content.readAllBytes()) != null) {
                    throw new BadRequestResponse("Two files are called " + file.filename());
                }
            } catch (IOException e) {
                throw new BadRequestResponse(file.filename() + " did not arrive whole");
            }
        }
        return files;
    }

    /** A client that is still sending when the connection closes would see a broken pipe, and never the reason. */
    private static void discard(Context ctx, long bytes) {
        try {
            ctx.req().getInputStream().skipNBytes(bytes);
        } catch (IOException e) {
            throw new BadRequestResponse("The files did not arrive whole");
        }
    }

    private static List<UploadedFile> parts(Context ctx) {
        try {
            return ctx.uploadedFiles();
        } catch (Exception e) {
            throw new BadRequestResponse("The body must be multipart/form-data of up to " + (MAX_BYTES >> 20) + " MB");
        }
    }
}
