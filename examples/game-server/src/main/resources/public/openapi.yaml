openapi: 3.1.0
info:
  title: lucky-reward example API
  version: 0.3.0
  description: >-
    Opening the chest and spinning are not idempotent. After a time-out, a lost reply or OUTCOME_UNKNOWN, read status
    and records, and never send the request again unless the player asks for it.
    Every path under /api/campaigns/demo/ is also served under /api/lucky-reward/.
    Every operator request is safe to repeat. The paths under /api/operator/campaigns/demo/, but for its versions, are
    also served under /api/operator/, and /api/operator/campaigns/demo itself as /api/operator/campaign.
  license: {name: Apache-2.0, identifier: Apache-2.0}
servers:
  - url: /
security:
  - PlayerId: []

paths:
  /api/campaigns:
    get:
      operationId: campaigns
      summary: Every stored campaign
      responses:
        "200": {$ref: "#/components/responses/Campaigns"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "503": {$ref: "#/components/responses/Fault"}
  /api/campaigns/{id}/rules:
    parameters: [{$ref: "#/components/parameters/Campaign"}]
    get:
      operationId: rules
      summary: The stages, milestones and pity rules of the version in effect
      responses:
        "200": {$ref: "#/components/responses/Rules"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "409": {$ref: "#/components/responses/Refusal"}
        "503": {$ref: "#/components/responses/Fault"}
  /api/campaigns/{id}/open-chest:
    parameters: [{$ref: "#/components/parameters/Campaign"}]
    post:
      operationId: openChest
      summary: Open this cycle's chest and make its free spin
      parameters:
        - $ref: "#/components/parameters/Source"
      requestBody: {$ref: "#/components/requestBodies/NoFields"}
      responses:
        "200": {$ref: "#/components/responses/Win"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "409": {$ref: "#/components/responses/Refusal"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "503": {$ref: "#/components/responses/Fault"}
  /api/campaigns/{id}/spin:
    parameters: [{$ref: "#/components/parameters/Campaign"}]
    post:
      operationId: spin
      summary: Spend one spin
      parameters:
        - $ref: "#/components/parameters/Wheel"
        - $ref: "#/components/parameters/Source"
      requestBody: {$ref: "#/components/requestBodies/NoFields"}
      responses:
        "200": {$ref: "#/components/responses/Win"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "409": {$ref: "#/components/responses/Refusal"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "503": {$ref: "#/components/responses/Fault"}
  /api/campaigns/{id}/spins:
    parameters: [{$ref: "#/components/parameters/Campaign"}]
    post:
      operationId: spins
      summary: Spend several spins in one commit, as for a ten-pull
      description: The player needs them all. It stops at the spin that completes the cycle or empties the box.
      parameters:
        - $ref: "#/components/parameters/Count"
        - $ref: "#/components/parameters/Wheel"
        - $ref: "#/components/parameters/Source"
      requestBody: {$ref: "#/components/requestBodies/NoFields"}
      responses:
        "200": {$ref: "#/components/responses/Wins"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "409": {$ref: "#/components/responses/Refusal"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "503": {$ref: "#/components/responses/Fault"}
  /api/campaigns/{id}/quote:
    parameters: [{$ref: "#/components/parameters/Campaign"}]
    get:
      operationId: quote
      summary: What the player's next spins would cost
      parameters:
        - $ref: "#/components/parameters/Count"
        - $ref: "#/components/parameters/Wheel"
      responses:
        "200": {$ref: "#/components/responses/Quote"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "409": {$ref: "#/components/responses/Refusal"}
        "503": {$ref: "#/components/responses/Fault"}
  /api/campaigns/{id}/purchases:
    parameters: [{$ref: "#/components/parameters/Campaign"}]
    post:
      operationId: purchase
      summary: Pay for spins from the wallet, and make them
      description: Safe to repeat with the same orderKey. It costs nothing if the version or the price no longer holds.
      parameters:
        - $ref: "#/components/parameters/Count"
        - $ref: "#/components/parameters/Wheel"
        - $ref: "#/components/parameters/Source"
      requestBody: {$ref: "#/components/requestBodies/Order"}
      responses:
        "200": {$ref: "#/components/responses/Wins"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "409": {$ref: "#/components/responses/Refusal"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "503": {$ref: "#/components/responses/Fault"}
  /api/campaigns/{id}/choice:
    parameters: [{$ref: "#/components/parameters/Campaign"}]
    post:
      operationId: choose
      summary: Choose the featured prize
      description: Choosing another starts the count towards it again. Choosing the same changes nothing.
      parameters:
        - $ref: "#/components/parameters/Wheel"
      requestBody: {$ref: "#/components/requestBodies/Choice"}
      responses:
        "200": {$ref: "#/components/responses/Chosen"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "409": {$ref: "#/components/responses/Refusal"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "503": {$ref: "#/components/responses/Fault"}
  /api/campaigns/{id}/status:
    parameters: [{$ref: "#/components/parameters/Campaign"}]
    get:
      operationId: status
      summary: Where the player stands
      responses:
        "200": {$ref: "#/components/responses/Status"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "409": {$ref: "#/components/responses/Refusal"}
        "503": {$ref: "#/components/responses/Fault"}
  /api/campaigns/{id}/records:
    parameters: [{$ref: "#/components/parameters/Campaign"}]
    get:
      operationId: records
      summary: The player's wins, newest first
      parameters:
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 100, default: 20}}
        - {name: cursor, in: query, description: The nextCursor of the page before., schema: {type: string}}
      responses:
        "200": {$ref: "#/components/responses/Records"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "409": {$ref: "#/components/responses/Refusal"}
        "503": {$ref: "#/components/responses/Fault"}
  /api/campaigns/{id}/odds:
    parameters: [{$ref: "#/components/parameters/Campaign"}]
    get:
      operationId: odds
      summary: The exact odds of the player's next spin
      parameters:
        - $ref: "#/components/parameters/Wheel"
      responses:
        "200": {$ref: "#/components/responses/Odds"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "409": {$ref: "#/components/responses/Refusal"}
        "503": {$ref: "#/components/responses/Fault"}
  /api/campaigns/{id}/chest-odds:
    parameters: [{$ref: "#/components/parameters/Campaign"}]
    get:
      operationId: chestOdds
      summary: The exact odds of the player's next chest
      responses:
        "200": {$ref: "#/components/responses/Odds"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "409": {$ref: "#/components/responses/Refusal"}
        "503": {$ref: "#/components/responses/Fault"}
  /api/wallet:
    get:
      operationId: wallet
      summary: What has been credited to the player
      responses:
        "200": {$ref: "#/components/responses/Wallet"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "503": {$ref: "#/components/responses/Fault"}
  /api/wallet/top-ups:
    post:
      operationId: topUp
      summary: Give the player 1,600 gems, in place of a shop
      requestBody: {$ref: "#/components/requestBodies/NoFields"}
      responses:
        "200": {$ref: "#/components/responses/Wallet"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "503": {$ref: "#/components/responses/Fault"}

  /api/operator/campaigns:
    get:
      operationId: listCampaigns
      tags: [operator]
      security: [{OperatorToken: []}]
      summary: Every stored campaign
      responses:
        "200": {$ref: "#/components/responses/Campaigns"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "503": {$ref: "#/components/responses/Fault"}
  /api/operator/reviews:
    post:
      operationId: review
      tags: [operator]
      security: [{OperatorToken: []}]
      summary: A file's mistakes, or else what publishing it would change
      parameters:
        - $ref: "#/components/parameters/EffectiveAt"
      requestBody: {$ref: "#/components/requestBodies/Upload"}
      responses:
        "200": {$ref: "#/components/responses/Checked"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "503": {$ref: "#/components/responses/Fault"}
  /api/operator/versions:
    post:
      operationId: publish
      tags: [operator]
      security: [{OperatorToken: []}]
      summary: Publish or schedule a file
      description: A file with mistakes gets 400, and a version that its review refuses gets 409.
      parameters:
        - $ref: "#/components/parameters/By"
        - {name: revision, in: query, description: "The review's. It gets 409 if a version was published or withdrawn since.", schema: {type: integer, format: int64}}
        - $ref: "#/components/parameters/EffectiveAt"
      requestBody: {$ref: "#/components/requestBodies/Upload"}
      responses:
        "200": {$ref: "#/components/responses/Stored"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "409": {$ref: "#/components/responses/Refusal"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "503": {$ref: "#/components/responses/Fault"}
  /api/operator/campaigns/{id}:
    parameters: [{$ref: "#/components/parameters/Campaign"}]
    get:
      operationId: overview
      tags: [operator]
      security: [{OperatorToken: []}]
      summary: The campaign's state, stock, payout backlog and versions
      responses:
        "200": {$ref: "#/components/responses/Overview"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "409": {$ref: "#/components/responses/Refusal"}
        "503": {$ref: "#/components/responses/Fault"}
  /api/operator/campaigns/{id}/versions/{version}:
    parameters: [{$ref: "#/components/parameters/Campaign"}, {$ref: "#/components/parameters/Version"}]
    get:
      operationId: download
      tags: [operator]
      security: [{OperatorToken: []}]
      summary: A stored version as a campaign file
      responses:
        "200": {$ref: "#/components/responses/CampaignFile"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refusal"}
        "503": {$ref: "#/components/responses/Fault"}
  /api/operator/campaigns/{id}/versions/{version}/disclosure:
    parameters: [{$ref: "#/components/parameters/Campaign"}, {$ref: "#/components/parameters/Version"}]
    get:
      operationId: disclosure
      tags: [operator]
      security: [{OperatorToken: []}]
      summary: A version's odds for players, as Markdown
      parameters:
        - {name: language, in: query, description: "Such as ko, ja, zh-Hans or zh-Hant. One that is not shipped gives English.", schema: {type: string, default: en}}
      responses:
        "200": {$ref: "#/components/responses/Disclosure"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refusal"}
        "503": {$ref: "#/components/responses/Fault"}
  /api/operator/campaigns/{id}/versions/{version}/withdraw:
    parameters: [{$ref: "#/components/parameters/Campaign"}, {$ref: "#/components/parameters/Version"}]
    post:
      operationId: withdraw
      tags: [operator]
      security: [{OperatorToken: []}]
      summary: Call off a version that has not taken effect
      parameters:
        - $ref: "#/components/parameters/By"
      requestBody: {$ref: "#/components/requestBodies/NoFields"}
      responses:
        "200": {$ref: "#/components/responses/Stored"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refusal"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "503": {$ref: "#/components/responses/Fault"}
  /api/operator/campaigns/{id}/pause:
    parameters: [{$ref: "#/components/parameters/Campaign"}]
    post:
      operationId: pause
      tags: [operator]
      security: [{OperatorToken: []}]
      summary: Refuse chests and spins
      parameters:
        - $ref: "#/components/parameters/By"
      requestBody: {$ref: "#/components/requestBodies/NoFields"}
      responses:
        "200": {$ref: "#/components/responses/Changed"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "409": {$ref: "#/components/responses/Refusal"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "503": {$ref: "#/components/responses/Fault"}
  /api/operator/campaigns/{id}/resume:
    parameters: [{$ref: "#/components/parameters/Campaign"}]
    post:
      operationId: resume
      tags: [operator]
      security: [{OperatorToken: []}]
      summary: End a pause
      parameters:
        - $ref: "#/components/parameters/By"
      requestBody: {$ref: "#/components/requestBodies/NoFields"}
      responses:
        "200": {$ref: "#/components/responses/Changed"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "409": {$ref: "#/components/responses/Refusal"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "503": {$ref: "#/components/responses/Fault"}
  /api/operator/campaigns/{id}/grants:
    parameters: [{$ref: "#/components/parameters/Campaign"}]
    get:
      operationId: findGrant
      tags: [operator]
      security: [{OperatorToken: []}]
      summary: The player who got the grant or order with this key
      parameters:
        - {name: key, in: query, required: true, schema: {type: string, maxLength: 200}}
      responses:
        "200": {$ref: "#/components/responses/Uid"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refusal"}
        "503": {$ref: "#/components/responses/Fault"}
    post:
      operationId: grant
      tags: [operator]
      security: [{OperatorToken: []}]
      summary: Give a player spins that never lapse
      description: A key that was used for another player or amount gets 409.
      requestBody: {$ref: "#/components/requestBodies/Grant"}
      responses:
        "200": {$ref: "#/components/responses/Granted"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "409": {$ref: "#/components/responses/Refusal"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "503": {$ref: "#/components/responses/Fault"}
  /api/operator/campaigns/{id}/revocations:
    parameters: [{$ref: "#/components/parameters/Campaign"}]
    post:
      operationId: revoke
      tags: [operator]
      security: [{OperatorToken: []}]
      summary: Take back what is left of a grant
      description: A key whose grant has not arrived is blocked for good.
      requestBody: {$ref: "#/components/requestBodies/GrantKey"}
      responses:
        "200": {$ref: "#/components/responses/Revocation"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "409": {$ref: "#/components/responses/Refusal"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "503": {$ref: "#/components/responses/Fault"}
  /api/operator/campaigns/{id}/revocations/preview:
    parameters: [{$ref: "#/components/parameters/Campaign"}]
    post:
      operationId: previewRevoke
      tags: [operator]
      security: [{OperatorToken: []}]
      summary: What a revocation would take now, with nothing written
      requestBody: {$ref: "#/components/requestBodies/GrantKey"}
      responses:
        "200": {$ref: "#/components/responses/Revocation"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "409": {$ref: "#/components/responses/Refusal"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "503": {$ref: "#/components/responses/Fault"}
  /api/operator/campaigns/{id}/repairs:
    parameters: [{$ref: "#/components/parameters/Campaign"}]
    post:
      operationId: repair
      tags: [operator]
      security: [{OperatorToken: []}]
      summary: Set a count, end cycles or cancel a payout
      description: It happens once for its key, and shows in the timeline.
      requestBody: {$ref: "#/components/requestBodies/Repair"}
      responses:
        "200": {$ref: "#/components/responses/Repaired"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "409": {$ref: "#/components/responses/Refusal"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "503": {$ref: "#/components/responses/Fault"}
  /api/operator/campaigns/{id}/imports:
    parameters: [{$ref: "#/components/parameters/Campaign"}]
    post:
      operationId: importPlayers
      tags: [operator]
      security: [{OperatorToken: []}]
      summary: Take players over from another service
      description: A file with a mistake imports no one. 409 names the players who were refused, after importing the others.
      requestBody: {$ref: "#/components/requestBodies/Players"}
      responses:
        "200": {$ref: "#/components/responses/Imported"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "409": {$ref: "#/components/responses/Refusal"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "503": {$ref: "#/components/responses/Fault"}
  /api/operator/text-ids:
    get:
      operationId: findUid
      tags: [operator]
      security: [{OperatorToken: []}]
      summary: A text id's uid. It creates none
      parameters:
        - {name: textId, in: query, required: true, schema: {type: string, maxLength: 200}}
      responses:
        "200": {$ref: "#/components/responses/Uid"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "503": {$ref: "#/components/responses/Fault"}
  /api/operator/text-ids/links:
    post:
      operationId: link
      tags: [operator]
      security: [{OperatorToken: []}]
      summary: Let a new account's text id play as a guest
      requestBody: {$ref: "#/components/requestBodies/Link"}
      responses:
        "200": {$ref: "#/components/responses/Uid"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "409": {$ref: "#/components/responses/Refusal"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "503": {$ref: "#/components/responses/Fault"}
  /api/operator/campaigns/{id}/players/{uid}:
    parameters: [{$ref: "#/components/parameters/Campaign"}, {$ref: "#/components/parameters/Uid"}]
    get:
      operationId: standing
      tags: [operator]
      security: [{OperatorToken: []}]
      summary: Where a player stands, and what blocks a spin
      responses:
        "200": {$ref: "#/components/responses/Standing"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "409": {$ref: "#/components/responses/Refusal"}
        "503": {$ref: "#/components/responses/Fault"}
  /api/operator/campaigns/{id}/players/{uid}/timeline:
    parameters: [{$ref: "#/components/parameters/Campaign"}, {$ref: "#/components/parameters/Uid"}]
    get:
      operationId: timeline
      tags: [operator]
      security: [{OperatorToken: []}]
      summary: A player's history, newest first
      parameters:
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 100, default: 20}}
        - {name: before, in: query, description: The nextBefore of the page before., schema: {type: integer, format: int64}}
      responses:
        "200": {$ref: "#/components/responses/Timeline"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "409": {$ref: "#/components/responses/Refusal"}
        "503": {$ref: "#/components/responses/Fault"}
  /api/operator/campaigns/{id}/rates:
    parameters: [{$ref: "#/components/parameters/Campaign"}]
    get:
      operationId: rates
      tags: [operator]
      security: [{OperatorToken: []}]
      summary: Whether the prizes of one version came as often as their chances say
      parameters:
        - {name: version, in: query, description: The one in effect by default., schema: {type: integer}}
        - {name: from, in: query, schema: {type: string, format: date-time}}
        - {name: to, in: query, description: The period ends just before it., schema: {type: string, format: date-time}}
      responses:
        "200": {$ref: "#/components/responses/Rates"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refusal"}
        "503": {$ref: "#/components/responses/Fault"}
  /api/operator/campaigns/{id}/payouts/parked:
    parameters: [{$ref: "#/components/parameters/Campaign"}]
    get:
      operationId: parkedPayouts
      tags: [operator]
      security: [{OperatorToken: []}]
      summary: The payouts that wait for an operator, those parked longest first
      parameters:
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 100, default: 20}}
        - {name: offset, in: query, schema: {type: integer, format: int64, minimum: 0, default: 0}}
      responses:
        "200": {$ref: "#/components/responses/ParkedPage"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "409": {$ref: "#/components/responses/Refusal"}
        "503": {$ref: "#/components/responses/Fault"}
  /api/operator/campaigns/{id}/payouts/redrive:
    parameters: [{$ref: "#/components/parameters/Campaign"}]
    post:
      operationId: redrive
      tags: [operator]
      security: [{OperatorToken: []}]
      summary: Give a parked payout a fresh set of attempts
      requestBody: {$ref: "#/components/requestBodies/PayoutKey"}
      responses:
        "200": {$ref: "#/components/responses/Redriven"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "409": {$ref: "#/components/responses/Refusal"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "503": {$ref: "#/components/responses/Fault"}
  /api/operator/campaigns/{id}/payouts/redrive-all:
    parameters: [{$ref: "#/components/parameters/Campaign"}]
    post:
      operationId: redriveAll
      tags: [operator]
      security: [{OperatorToken: []}]
      summary: Redrive every parked payout
      requestBody: {$ref: "#/components/requestBodies/NoFields"}
      responses:
        "200": {$ref: "#/components/responses/Redriven"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "409": {$ref: "#/components/responses/Refusal"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "503": {$ref: "#/components/responses/Fault"}
  /api/operator/campaigns/{id}/reconciliation:
    parameters: [{$ref: "#/components/parameters/Campaign"}]
    get:
      operationId: reconcile
      tags: [operator]
      security: [{OperatorToken: []}]
      summary: Check every player's books and every stock
      responses:
        "200": {$ref: "#/components/responses/Books"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "409": {$ref: "#/components/responses/Refusal"}
        "503": {$ref: "#/components/responses/Fault"}

components:
  securitySchemes:
    PlayerId:
      type: apiKey
      in: header
      name: X-Player-Id
      description: The player's 64-bit uid in decimal. It stands in for the host's own log-in.
    OperatorToken: {type: http, scheme: bearer, description: The server's OPERATOR_TOKEN.}

  parameters:
    Uid: {name: uid, in: path, required: true, schema: {type: integer, format: int64}}
    Version: {name: version, in: path, required: true, schema: {type: integer}}
    By: {name: by, in: query, description: "The operator's name, for the history.", schema: {type: string, maxLength: 200}}
    EffectiveAt:
      name: effectiveAt
      in: query
      description: A time to come, which replaces the file's own effectiveAt.
      schema: {type: string, format: date-time}
    Campaign: {name: id, in: path, required: true, description: The campaign's id., schema: {type: string}}
    Count: {name: count, in: query, required: true, schema: {type: integer, minimum: 1, maximum: 100}}
    Wheel:
      name: wheel
      in: query
      description: One of the campaign's wheels. Without it, the player's stage or else the unnamed wheel is used.
      schema: {type: string}
    Source:
      name: X-Source
      in: header
      description: A channel tag, stored on the record.
      schema: {type: string, maxLength: 64, default: web}

  requestBodies:
    Upload:
      required: true
      description: One .yaml, .yml or .json campaign file and its sheets, each under the file name that the campaign uses.
      content:
        multipart/form-data:
          schema:
            type: object
            properties: {files: {type: array, items: {type: string, contentMediaType: application/octet-stream}}}
    Grant:
      required: true
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/GrantKey"
            required: [spins]
            properties:
              spins: {type: integer, minimum: 1, maximum: 1000000000}
              reason: {type: string, maxLength: 64}
    GrantKey:
      required: true
      content: {application/json: {schema: {$ref: "#/components/schemas/GrantKey"}}}
    Repair:
      required: true
      content:
        application/json:
          schema:
            type: object
            required: [kind, key, reason]
            properties:
              kind: {type: string, enum: [SET_COUNT, END_CYCLE, END_ALL_CYCLES, SHORTEN_ALL_CYCLES, CANCEL_PAYOUT, CANCEL_TRIED_PAYOUT]}
              key: {type: string, minLength: 1, maxLength: 200}
              reason: {type: string, minLength: 1, maxLength: 64}
              uid: {type: [integer, string], description: "For a repair of one player."}
              count: {type: string, description: "For SET_COUNT: one of the counts of the player's standing."}
              value: {type: integer, description: "For SET_COUNT."}
              endsAt: {type: string, format: date-time, description: "For END_CYCLE and END_ALL_CYCLES. A time that has passed ends them at once."}
              hours: {type: [integer, string], description: "For SHORTEN_ALL_CYCLES: counted from each cycle's opening."}
              payoutKey: {type: string, description: "For CANCEL_PAYOUT, and for CANCEL_TRIED_PAYOUT, which vouches that no failed attempt has paid it or will."}
              returnStock: {type: boolean, description: "For either cancellation."}
    Players:
      required: true
      description: >-
        One JSON file with an array of players, or one on each line. Each has a uid or a textId, and may have keptSpins,
        counts by name, a cycle {cycleId, openedAt, myAmount, spins} and an allowance {receivedAt, left}.
      content:
        multipart/form-data:
          schema: {type: object, properties: {files: {type: string, contentMediaType: application/json}}}
    Link:
      required: true
      content:
        application/json:
          schema: {type: object, required: [guestId, accountId], properties: {guestId: {type: string}, accountId: {type: string}}}
    PayoutKey:
      required: true
      content: {application/json: {schema: {type: object, required: [key], properties: {key: {type: string, maxLength: 32}}}}}
    Order:
      required: true
      content:
        application/json:
          schema:
            type: object
            required: [orderKey, version, asset, amount]
            properties:
              orderKey: {type: string, pattern: "^[A-Za-z0-9_-]{1,64}$", description: "New for each tap."}
              version: {type: integer, description: "Of the odds that the player saw."}
              asset: {type: string}
              amount: {type: integer, format: int64, description: "The amount that the quote gave for the asset."}
    Choice:
      required: true
      content: {application/json: {schema: {type: object, required: [prizeId], properties: {prizeId: {type: string}}}}}
    NoFields:
      description: Empty, or an object. Every field is ignored, including the spin_id of an old client.
      content: {application/json: {schema: {type: object}}}

  responses:
    Campaigns:
      description: The campaigns, in order of id.
      content: {application/json: {schema: {$ref: "#/components/schemas/Campaigns"}}}
    Rules:
      description: What is the same for every player.
      content: {application/json: {schema: {$ref: "#/components/schemas/Rules"}}}
    Wins:
      description: The wins in the order drawn, all durably stored.
      content: {application/json: {schema: {$ref: "#/components/schemas/Wins"}}}
    Win:
      description: The win, which is durably stored.
      content: {application/json: {schema: {$ref: "#/components/schemas/Win"}}}
    Status:
      description: The player's cycle, spins and progress.
      content: {application/json: {schema: {$ref: "#/components/schemas/Status"}}}
    Records:
      description: One page of wins.
      content: {application/json: {schema: {$ref: "#/components/schemas/Records"}}}
    Odds:
      description: Every prize of the table. The chances add up to 1, or are all 0 if nothing is left to draw.
      content: {application/json: {schema: {$ref: "#/components/schemas/Odds"}}}
    Wallet:
      description: A balance for each asset. A win reaches it a moment after the spin.
      content: {application/json: {schema: {$ref: "#/components/schemas/Wallet"}}}
    Quote:
      description: The whole price in each asset that the wheel takes.
      content: {application/json: {schema: {$ref: "#/components/schemas/Quote"}}}
    Chosen:
      description: The prize is the featured one for this player.
      content: {application/json: {schema: {$ref: "#/components/schemas/Chosen"}}}
    Checked:
      description: The mistakes, or else the review. Nothing was written.
      content: {application/json: {schema: {$ref: "#/components/schemas/Checked"}}}
    Stored:
      description: The version that was acted on.
      content: {application/json: {schema: {$ref: "#/components/schemas/Stored"}}}
    Overview:
      description: The campaign as it stands.
      content: {application/json: {schema: {$ref: "#/components/schemas/Overview"}}}
    Changed:
      description: It is done, on every node within a second.
      content: {application/json: {schema: {$ref: "#/components/schemas/Changed"}}}
    Granted:
      description: What became of the grant.
      content: {application/json: {schema: {$ref: "#/components/schemas/Granted"}}}
    Revocation:
      description: Both figures are 0 for a key that has given nothing.
      content: {application/json: {schema: {$ref: "#/components/schemas/Revocation"}}}
    Repaired:
      description: It is done, now or before.
      content: {application/json: {schema: {$ref: "#/components/schemas/Repaired"}}}
    Imported:
      description: Every player of the file is imported.
      content: {application/json: {schema: {$ref: "#/components/schemas/Imported"}}}
    Uid:
      description: The player.
      content: {application/json: {schema: {$ref: "#/components/schemas/Uid"}}}
    Disclosure:
      description: The text.
      content: {application/json: {schema: {$ref: "#/components/schemas/Disclosure"}}}
    Standing:
      description: The player's state.
      content: {application/json: {schema: {$ref: "#/components/schemas/Standing"}}}
    Timeline:
      description: One page of steps. A step can have several entries.
      content: {application/json: {schema: {$ref: "#/components/schemas/Timeline"}}}
    Rates:
      description: The fairness report, and the first wheel's part of it as shares.
      content: {application/json: {schema: {$ref: "#/components/schemas/Rates"}}}
    ParkedPage:
      description: One page of parked payouts.
      content: {application/json: {schema: {$ref: "#/components/schemas/ParkedPage"}}}
    Redriven:
      description: How many payouts were parked and are now pending.
      content: {application/json: {schema: {$ref: "#/components/schemas/Redriven"}}}
    Books:
      description: The totals, and what does not add up.
      content: {application/json: {schema: {$ref: "#/components/schemas/Books"}}}
    CampaignFile:
      description: One YAML file that reads as the same version.
      content: {application/yaml: {schema: {type: object, required: [id]}}}
    NotFound:
      description: There is no such version, or text id.
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
            properties: {code: {enum: [NOT_FOUND]}}
    BadRequest:
      description: A header, a parameter or the body is malformed. Nothing was written.
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
            properties: {code: {enum: [BAD_REQUEST]}}
    Unauthorized:
      description: X-Player-Id is missing, or the operator token is missing or wrong.
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
            properties: {code: {enum: [UNAUTHORIZED]}}
    Refusal:
      description: The rules refuse the request. Nothing was written.
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
            properties:
              code:
                enum:
                  - SPIN_IN_PROGRESS
                  - UNKNOWN_CAMPAIGN
                  - PLAYER_ERASED
                  - KEY_PURGED
                  - ORDER_REVOKED
                  - OFFER_CHANGED
                  - CAMPAIGN_CLOSED
                  - CAMPAIGN_PAUSED
                  - CYCLE_COMPLETE
                  - CHEST_NOT_OPENED
                  - CHEST_ALREADY_OPENED
                  - UNKNOWN_WHEEL
                  - UNKNOWN_CHOICE
                  - WHEEL_CLOSED
                  - BOX_EMPTY
                  - ALL_OWNED
                  - NO_SPINS
                  - NOT_FOR_SALE
                  - INSUFFICIENT_FUNDS
                  - CONFLICT
    TooLarge:
      description: The body is over 4,096 bytes, or an upload over 16 MB. Nothing was written.
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
            properties: {code: {enum: [CONTENT_TOO_LARGE]}}
    Fault:
      description: After UNAVAILABLE nothing was written. After OUTCOME_UNKNOWN a spin may have been spent.
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
            properties: {code: {enum: [UNAVAILABLE, OUTCOME_UNKNOWN]}}

  schemas:
    Error:
      type: object
      additionalProperties: false
      required: [code, message]
      properties:
        code: {type: string}
        message: {type: string}
    Reward:
      type: object
      additionalProperties: false
      required: [kind]
      properties:
        kind: {type: string, enum: [PROGRESS, ASSET, SPINS, NOTHING, BUNDLE]}
        asset: {type: string, description: "Empty unless the kind is ASSET, and absent from a bundle."}
        amount: {type: integer, format: int64, description: "In every reward that was won, and in any other that is fixed."}
        min: {type: integer, format: int64, description: "Only in a range, instead of amount."}
        max: {type: integer, format: int64, description: "Only in a range, which includes it."}
        parts: {type: array, items: {$ref: "#/components/schemas/Reward"}, description: "Only in a bundle, which has no amount."}
    Display:
      type: object
      description: The designer's fields for a prize, such as name and icon. Show them as text, never as markup.
      additionalProperties: {type: string}
    Campaign:
      type: object
      additionalProperties: false
      required: [id, version, startsAt, endsAt, wheels, state]
      properties:
        id: {type: string}
        version: {type: integer}
        startsAt: {type: [string, "null"], format: date-time}
        endsAt: {type: [string, "null"], format: date-time}
        wheels: {type: array, items: {type: string}, description: "The wheels that a request can name."}
        state: {type: string, enum: [NOT_STARTED, OPEN, PAUSED, ENDED]}
    Campaigns:
      type: object
      additionalProperties: false
      required: [now, campaigns]
      properties:
        now: {type: string, format: date-time, description: "The server's time, for countdowns."}
        campaigns: {type: array, items: {$ref: "#/components/schemas/Campaign"}}
    Stage:
      type: object
      additionalProperties: false
      required: [wheel, fromAmount, afterSpins]
      properties:
        wheel: {type: string}
        fromAmount: {type: [integer, "null"], format: int64}
        afterSpins: {type: [integer, "null"], format: int64}
    Milestone:
      type: object
      additionalProperties: false
      required: [spin, repeats, reward]
      properties:
        spin: {type: integer, format: int64, description: "The value of spinsMade that earns it."}
        repeats: {type: boolean, description: "Whether every multiple earns it too."}
        reward: {$ref: "#/components/schemas/Reward"}
    WheelRules:
      type: object
      additionalProperties: false
      required: [wheel, startsAt, endsAt, forSale, milestones]
      properties:
        wheel: {type: string}
        startsAt: {type: [string, "null"], format: date-time}
        endsAt: {type: [string, "null"], format: date-time}
        forSale: {type: boolean}
        milestones: {type: array, items: {$ref: "#/components/schemas/Milestone"}, description: "These go by the wheelSpins of the odds."}
    PityRule:
      type: object
      additionalProperties: false
      required: [rule, prizeIds, featured, withinCall]
      properties:
        rule: {type: string}
        prizeIds: {type: array, items: {type: string}}
        featured: {type: array, items: {type: string}}
        withinCall: {type: boolean, description: "Whether the count starts anew in each request."}
    Rules:
      type: object
      additionalProperties: false
      required: [version, hasChest, dailySpins, stages, wheels, milestones, pity]
      properties:
        version: {type: integer}
        hasChest: {type: boolean}
        dailySpins: {type: integer, description: "The free spins that each daily reset brings, which may be 0."}
        stages: {type: array, items: {$ref: "#/components/schemas/Stage"}}
        wheels: {type: array, items: {$ref: "#/components/schemas/WheelRules"}}
        milestones: {type: array, items: {$ref: "#/components/schemas/Milestone"}}
        pity: {type: array, items: {$ref: "#/components/schemas/PityRule"}}
    Wins:
      type: object
      additionalProperties: false
      required: [wins]
      properties:
        wins: {type: array, items: {$ref: "#/components/schemas/Win"}}
    Win:
      type: object
      additionalProperties: false
      required: [spinId, wheel, prizeId, display, rarity, reward, converted, spinAvailable, myAmount, cycleId, targetReward,
                 milestoneReward, isDuplicate]
      properties:
        spinId: {type: string}
        prizeId: {type: string}
        display: {$ref: "#/components/schemas/Display"}
        rarity: {type: number, description: "The chance, without pity, of a prize at least as good, halved for a featured one. The lowest is the best."}
        reward: {$ref: "#/components/schemas/Reward"}
        spinAvailable: {type: integer, format: int64}
        myAmount: {type: integer, format: int64}
        cycleId: {type: integer, format: int64}
        targetReward: {oneOf: [{$ref: "#/components/schemas/Reward"}, {type: "null"}]}
        wheel: {type: string, description: "Empty for the unnamed wheel and for a chest's table."}
        milestoneReward: {oneOf: [{$ref: "#/components/schemas/Reward"}, {type: "null"}]}
        converted: {type: boolean, description: "Whether the reward is what a spare copy of the prize turned into."}
        isDuplicate: {type: boolean, const: false}
    Target:
      type: object
      additionalProperties: false
      required: [amount, reward]
      properties:
        amount: {type: integer, format: int64}
        reward: {$ref: "#/components/schemas/Reward"}
    Status:
      type: object
      additionalProperties: false
      required: [cycleId, chestOpened, cycleComplete, spinAvailable, dailySpins, cycleSpins, keptSpins, waitingSpins,
                 myAmount, target, cycleEndsAt, nextDailyReset, nextRefill, spinsMade, stage, campaignState]
      properties:
        cycleId: {type: integer, format: int64, description: "0 before the first chest."}
        chestOpened: {type: boolean}
        cycleComplete: {type: boolean}
        spinAvailable: {type: integer, format: int64, description: "The sum of daily, cycle and kept spins."}
        dailySpins: {type: integer, format: int64}
        cycleSpins: {type: integer, format: int64}
        keptSpins: {type: integer, format: int64}
        waitingSpins: {type: integer, format: int64, description: "Granted spins that come with the next chest."}
        myAmount: {type: integer, format: int64}
        target: {oneOf: [{$ref: "#/components/schemas/Target"}, {type: "null"}]}
        cycleEndsAt: {type: [string, "null"], format: date-time}
        nextDailyReset: {type: [string, "null"], format: date-time}
        nextRefill: {type: [string, "null"], format: date-time}
        spinsMade: {type: integer, format: int64, description: "The spins in this cycle, without the chest."}
        stage: {type: string, description: "The wheel of the next spin, unless the request names one."}
        campaignState: {type: string, enum: [NOT_STARTED, OPEN, PAUSED, ENDED]}
    Record:
      type: object
      additionalProperties: false
      required: [spinId, wheel, prizeId, display, reward, targetReward, milestoneReward, myAmount,
                 cycleId, paidWith, source, at]
      properties:
        spinId: {type: string}
        prizeId: {type: string}
        display: {$ref: "#/components/schemas/Display"}
        reward: {$ref: "#/components/schemas/Reward"}
        targetReward: {oneOf: [{$ref: "#/components/schemas/Reward"}, {type: "null"}]}
        myAmount: {type: integer, format: int64}
        cycleId: {type: integer, format: int64}
        wheel: {type: string}
        milestoneReward: {oneOf: [{$ref: "#/components/schemas/Reward"}, {type: "null"}]}
        paidWith: {type: string, enum: [CHEST, DAILY, CYCLE, KEPT, BOUGHT]}
        source: {type: string}
        at: {type: string, format: date-time}
    Records:
      type: object
      additionalProperties: false
      required: [records, nextCursor]
      properties:
        records: {type: array, items: {$ref: "#/components/schemas/Record"}}
        nextCursor: {type: [string, "null"], description: "Null on the last page."}
    Chance:
      type: object
      additionalProperties: false
      required: [prizeId, tier, display, reward, chance, exactChance, availability, unique, copies, copiesLeft]
      properties:
        prizeId: {type: string}
        tier: {type: [string, "null"]}
        display: {$ref: "#/components/schemas/Display"}
        reward: {$ref: "#/components/schemas/Reward"}
        chance: {type: number, minimum: 0, maximum: 1}
        exactChance: {type: string, pattern: "^[0-9]+/[0-9]+$"}
        availability: {type: string, enum: [AVAILABLE, SOLD_OUT, CAPPED, OWNED, CONVERTED]}
        unique: {type: boolean, description: "Whether a player can have it only once."}
        copies: {type: [integer, "null"], format: int64, description: "In a full box. Null if the wheel is not a box."}
        copiesLeft: {type: [integer, "null"], format: int64}
    TierChance:
      type: object
      additionalProperties: false
      required: [tierId, parent, chance, exactChance]
      properties:
        tierId: {type: string}
        parent: {type: [string, "null"], description: "The tier that it lies in."}
        chance: {type: number, minimum: 0, maximum: 1}
        exactChance: {type: string, pattern: "^[0-9]+/[0-9]+$"}
    PityCount:
      type: object
      additionalProperties: false
      required: [rule, misses, guaranteedWithin, withinCall, featuredNext]
      properties:
        rule: {type: string}
        misses: {type: integer, format: int64}
        guaranteedWithin: {type: [integer, "null"], format: int64, description: "In spins. A higher rule may take that spin."}
        withinCall: {type: boolean, description: "If true, the guarantee holds only for a call that makes that many spins at once."}
        featuredNext: {type: boolean}
    FeaturedCount:
      type: object
      additionalProperties: false
      required: [rule, choices, chosen, misses, withinWins, fromSpin]
      properties:
        rule: {type: string}
        choices: {type: array, items: {type: string}, description: "Empty if the player cannot choose."}
        chosen: {type: [string, "null"]}
        misses: {type: integer, format: int64, description: "Wins of the rule's prizes since the last featured one."}
        withinWins: {type: [integer, "null"], format: int64, description: "In how many such wins a featured prize is certain."}
        fromSpin: {type: [integer, "null"], format: int64, description: "From which spin on such a win is featured. The next is 1."}
    Odds:
      type: object
      additionalProperties: false
      required: [version, wheel, wheelSpins, misses, pity, featured, prizes, tiers]
      properties:
        version: {type: integer}
        misses: {type: integer, format: int64, description: "Spins since the last pity prize."}
        wheel: {type: string}
        pity: {type: array, items: {$ref: "#/components/schemas/PityCount"}}
        wheelSpins: {type: integer, format: int64, description: "The player's spins on this wheel, if a price or a milestone counts them."}
        featured: {type: array, items: {$ref: "#/components/schemas/FeaturedCount"}}
        prizes: {type: array, items: {$ref: "#/components/schemas/Chance"}}
        tiers: {type: array, items: {$ref: "#/components/schemas/TierChance"}}
    Quote:
      type: object
      additionalProperties: false
      required: [version, wheel, spins, amounts]
      properties:
        version: {type: integer}
        wheel: {type: string}
        spins: {type: integer}
        amounts: {type: object, additionalProperties: {type: integer, format: int64}, description: "Empty if the wheel is not for sale."}
    Chosen:
      type: object
      additionalProperties: false
      required: [changed]
      properties:
        changed: {type: boolean}
    Balance:
      type: object
      additionalProperties: false
      required: [asset, amount]
      properties:
        asset: {type: string}
        amount: {type: integer, format: int64}
    Wallet:
      type: object
      additionalProperties: false
      required: [balances]
      properties:
        balances: {type: array, items: {$ref: "#/components/schemas/Balance"}}
    GrantKey:
      type: object
      required: [uid, key]
      properties:
        uid: {type: [integer, string], description: "JavaScript needs the string to keep all 64 bits."}
        key: {type: string, minLength: 1, maxLength: 200, description: "Compared exactly, spaces included."}
    Checked:
      type: object
      additionalProperties: false
      required: [mistakes, review]
      properties:
        mistakes: {type: array, items: {type: string}, description: "Each with its file, line and column."}
        review: {oneOf: [{$ref: "#/components/schemas/Review"}, {type: "null"}]}
    Review:
      type: object
      additionalProperties: false
      required: [id, version, scheduledFor, changes, goals]
      properties:
        id: {type: string}
        version: {type: integer}
        scheduledFor: {type: [string, "null"], format: date-time, description: "Null if it takes effect at once."}
        changes: {$ref: "#/components/schemas/Changes"}
        goals: {type: array, items: {$ref: "#/components/schemas/Curve"}}
    Changes:
      type: object
      additionalProperties: false
      required: [revision, comparedWith, alreadyStored, refusals, warnings, prizes, tiers, costs, changedSettings]
      properties:
        revision: {type: integer, format: int64, description: "Send it when publishing."}
        comparedWith: {type: [integer, "null"], description: "The version that it would follow."}
        alreadyStored: {type: boolean}
        refusals: {type: array, items: {type: string}, description: "Why publishing would fail."}
        warnings: {type: array, items: {type: string}}
        prizes: {type: array, items: {$ref: "#/components/schemas/PrizeChange"}}
        tiers: {type: array, items: {$ref: "#/components/schemas/TierChange"}}
        costs: {type: array, items: {$ref: "#/components/schemas/CostChange"}}
        changedSettings: {type: array, items: {type: string}}
    PrizeChange:
      type: object
      additionalProperties: false
      required: [wheel, inChest, prizeId, before, after]
      properties:
        wheel: {type: string}
        inChest: {type: boolean}
        prizeId: {type: string}
        before: {oneOf: [{$ref: "#/components/schemas/PrizeChances"}, {type: "null"}]}
        after: {oneOf: [{$ref: "#/components/schemas/PrizeChances"}, {type: "null"}]}
    TierChange:
      type: object
      additionalProperties: false
      required: [wheel, inChest, tierId, before, after]
      properties:
        wheel: {type: string}
        inChest: {type: boolean}
        tierId: {type: string}
        before: {oneOf: [{$ref: "#/components/schemas/PrizeChances"}, {type: "null"}]}
        after: {oneOf: [{$ref: "#/components/schemas/PrizeChances"}, {type: "null"}]}
    PrizeChances:
      type: object
      additionalProperties: false
      required: [base, longRun]
      properties:
        base: {type: number, description: "On a first draw."}
        longRun: {type: number, description: "Over many spins, with pity."}
    CostChange:
      type: object
      additionalProperties: false
      required: [wheel, per, asset, before, after]
      properties:
        per: {type: string, enum: [SPIN, CHEST, TARGET, MILESTONES, COLLECTION]}
        wheel: {type: string}
        asset: {type: string}
        before: {type: number}
        after: {type: number, description: "The mean amount paid."}
    Curve:
      type: object
      additionalProperties: false
      required: [goal, spins, before, after, simulated]
      properties:
        goal: {$ref: "#/components/schemas/Goal"}
        spins: {type: array, items: {type: integer}}
        before: {type: [array, "null"], items: {type: number}}
        after: {type: array, items: {type: number}, description: "A new player's chance to get there within each number of spins."}
        simulated: {type: boolean}
    Goal:
      type: object
      additionalProperties: false
      required: [wheel, prizeId]
      properties:
        wheel: {type: string}
        prizeId: {type: [string, "null"], description: "Null for the target."}
    Stored:
      type: object
      additionalProperties: false
      required: [id, version]
      properties:
        id: {type: string}
        version: {type: integer}
    Overview:
      type: object
      additionalProperties: false
      required: [id, version, state, startsAt, endsAt, stock, backlog, versions, history]
      properties:
        id: {type: string}
        version: {type: integer}
        state: {type: string, enum: [NOT_STARTED, OPEN, PAUSED, ENDED]}
        startsAt: {type: [string, "null"], format: date-time}
        endsAt: {type: [string, "null"], format: date-time}
        stock: {type: array, items: {$ref: "#/components/schemas/Stock"}}
        backlog: {$ref: "#/components/schemas/Backlog"}
        versions: {type: array, items: {$ref: "#/components/schemas/Version"}}
        history: {type: array, items: {$ref: "#/components/schemas/HistoryEntry"}, description: "Oldest first."}
    Stock:
      type: object
      additionalProperties: false
      required: [prizeId, won, total, today]
      properties:
        prizeId: {type: string}
        won: {type: integer, format: int64}
        total: {type: [integer, "null"], format: int64, description: "What is left in all."}
        today: {type: [integer, "null"], format: int64, description: "What is released today and not won."}
    Backlog:
      type: object
      additionalProperties: false
      required: [pending, oldestWonAt, parked]
      properties:
        pending: {type: integer, format: int64}
        oldestWonAt: {type: [string, "null"], format: date-time}
        parked: {type: integer, format: int64}
    Version:
      type: object
      additionalProperties: false
      required: [version, status, effectiveAt, hash, periods]
      properties:
        version: {type: integer}
        status: {type: string, enum: [SCHEDULED, IN_EFFECT, REPLACED, WITHDRAWN]}
        effectiveAt: {type: [string, "null"], format: date-time, description: "Null if it had no time of its own."}
        hash: {type: string, description: "Of its rules, as the disclosure prints it."}
        periods: {type: array, items: {$ref: "#/components/schemas/Period"}, description: "When it has drawn so far."}
    Period:
      type: object
      additionalProperties: false
      required: [from, until, ongoing]
      properties:
        from: {type: [string, "null"], format: date-time, description: "Null if an older release did not store it."}
        until: {type: [string, "null"], format: date-time, description: "Null likewise, or if it is ongoing."}
        ongoing: {type: boolean}
    HistoryEntry:
      type: object
      additionalProperties: false
      required: [kind, version, at, by]
      properties:
        kind: {type: string, enum: [PUBLISHED, WITHDRAWN, PAUSED, RESUMED]}
        version: {type: integer, description: "0 for a pause or its end."}
        at: {type: [string, "null"], format: date-time, description: "Null if an older release did not store it."}
        by: {type: string}
    Changed:
      type: object
      additionalProperties: false
      required: [state]
      properties:
        state: {enum: [NOT_STARTED, OPEN, PAUSED, ENDED, null], description: "Null if it could not be read afterwards."}
    Granted:
      type: object
      additionalProperties: false
      required: [outcome]
      properties:
        outcome: {type: string, enum: [APPLIED, REPLAYED, REVOKED]}
    Revocation:
      type: object
      additionalProperties: false
      required: [takenBack, shortfall, alreadyRevoked, grantedAt]
      properties:
        takenBack: {type: integer, format: int64}
        shortfall: {type: integer, format: int64, description: "The spins that were spent or had lapsed."}
        alreadyRevoked: {type: boolean, description: "If so, the figures are those of that time, and nothing more is taken."}
        grantedAt: {type: [string, "null"], format: date-time}
    Repaired:
      type: object
      additionalProperties: false
      required: [changed]
      properties:
        changed: {type: integer, description: "How many players this request changed. 0 for a repeat."}
    Imported:
      type: object
      additionalProperties: false
      required: [players, imported]
      properties:
        players: {type: integer}
        imported: {type: integer, description: "Those who had not been imported before."}
    Uid:
      type: object
      additionalProperties: false
      required: [uid]
      properties:
        uid: {type: string}
    Disclosure:
      type: object
      additionalProperties: false
      required: [text]
      properties:
        text: {type: string}
    Standing:
      type: object
      additionalProperties: false
      required: [uid, textId, hasHistory, status, pity, counts, blockedBy, wheels, moreSpinsAt]
      properties:
        uid: {type: string}
        textId: {type: [string, "null"], description: "The newest, if the player has any."}
        counts: {type: object, additionalProperties: {type: integer, format: int64}, description: "What a repair can set, by name."}
        hasHistory: {type: boolean}
        status: {oneOf: [{$ref: "#/components/schemas/Status"}, {type: "null"}], description: "Null if the player was erased."}
        pity: {type: array, items: {$ref: "#/components/schemas/PityCount"}}
        blockedBy: {type: array, items: {type: string}, description: "The refusals that spins would get. Empty if some wheel can be spun."}
        wheels:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [wheel, refusal, canBuy]
            properties:
              wheel: {type: string}
              refusal: {type: [string, "null"]}
              canBuy: {type: boolean, description: "Whether only spins are lacking, and the wheel sells them."}
        moreSpinsAt: {type: [string, "null"], format: date-time, description: "Null if no free spin will come, or it could not be used."}
    Timeline:
      type: object
      additionalProperties: false
      required: [entries, nextBefore]
      properties:
        entries: {type: array, items: {$ref: "#/components/schemas/TimelineEntry"}}
        nextBefore: {type: [integer, "null"], format: int64, description: "Null on the last page."}
    TimelineEntry:
      type: object
      additionalProperties: false
      required: [sequence, at, kind, spins, balance, reference, detail]
      properties:
        sequence: {type: integer, format: int64}
        at: {type: string, format: date-time}
        kind: {type: string, enum: [ALLOWANCE, LAPSE, CHEST, SPEND, SPINS_WON, PAYOUT, GRANT, PURCHASE, CAPPED, REVOKE, REFUND, IMPORT, CHOICE, CANCEL,
                                    SET_COUNT, END_CYCLE, PURGED]}
        spins: {type: integer, format: int64}
        balance: {type: integer, format: int64}
        reference: {type: string, description: "The spin id, grant key or payout key."}
        detail: {type: string}
    Rates:
      type: object
      additionalProperties: false
      required: [version, draws, prizes, fairness]
      properties:
        version: {type: integer}
        draws: {type: integer, format: int64, description: "Of the first wheel."}
        prizes: {type: array, items: {$ref: "#/components/schemas/Rate"}}
        fairness: {$ref: "#/components/schemas/Fairness"}
    Rate:
      type: object
      additionalProperties: false
      required: [prizeId, draws, observed, expected]
      properties:
        prizeId: {type: string}
        draws: {type: integer, format: int64}
        observed: {type: number}
        expected: {type: number, description: "The mean of each draw's own chance, and 0 before the first draw."}
    Fairness:
      type: object
      additionalProperties: false
      required: [draws, verdict, prizes]
      properties:
        draws: {type: integer, format: int64}
        verdict: {type: string, enum: [FAIR, SUSPECT, TOO_FEW_DRAWS]}
        prizes: {type: array, items: {$ref: "#/components/schemas/FairnessLine"}}
    FairnessLine:
      type: object
      additionalProperties: false
      required: [wheel, inChest, prizeId, draws, drawn, toFallback, expected, low, high, conclusive]
      properties:
        wheel: {type: string}
        inChest: {type: boolean}
        prizeId: {type: string}
        draws: {type: integer, format: int64, description: "Of its table."}
        drawn: {type: integer, format: int64}
        toFallback: {type: integer, format: int64}
        expected: {type: number, description: "The sum of each draw's own chance."}
        low: {type: integer, format: int64, description: "The fewest that chance explains."}
        high: {type: integer, format: int64}
        conclusive: {type: boolean}
    ParkedPage:
      type: object
      additionalProperties: false
      required: [payouts, total]
      properties:
        payouts: {type: array, items: {$ref: "#/components/schemas/Parked"}}
        total: {type: integer, format: int64}
    Parked:
      type: object
      additionalProperties: false
      required: [key, uid, textId, asset, amount, wonAt, attempts, lastError]
      properties:
        key: {type: string}
        uid: {type: string}
        textId: {type: string, description: "Empty for a numeric uid."}
        asset: {type: string}
        amount: {type: integer, format: int64}
        wonAt: {type: string, format: date-time}
        attempts: {type: integer}
        lastError: {type: string}
    Redriven:
      type: object
      additionalProperties: false
      required: [redriven]
      properties:
        redriven: {type: integer}
    Books:
      type: object
      additionalProperties: false
      required: [balanced, players, spins, assets, payments, discrepancies]
      properties:
        balanced: {type: boolean}
        players: {type: integer, format: int64}
        spins: {$ref: "#/components/schemas/SpinBooks"}
        assets: {type: object, additionalProperties: {$ref: "#/components/schemas/AssetBooks"}}
        payments: {type: object, additionalProperties: {$ref: "#/components/schemas/Payments"}}
        discrepancies: {type: array, items: {$ref: "#/components/schemas/Discrepancy"}}
    SpinBooks:
      type: object
      additionalProperties: false
      required: [granted, spent, lapsed, revoked, available]
      properties:
        granted: {type: integer, format: int64}
        spent: {type: integer, format: int64}
        lapsed: {type: integer, format: int64}
        revoked: {type: integer, format: int64}
        available: {type: integer, format: int64}
    AssetBooks:
      type: object
      additionalProperties: false
      required: [won, paid, pending, parked, cancelled]
      properties:
        won: {type: integer, format: int64}
        paid: {type: integer, format: int64}
        cancelled: {type: integer, format: int64}
        pending: {type: integer, format: int64}
        parked: {type: integer, format: int64}
    Payments:
      type: object
      additionalProperties: false
      required: [charged, refunded]
      properties:
        charged: {type: integer, format: int64}
        refunded: {type: integer, format: int64}
    Discrepancy:
      type: object
      additionalProperties: false
      required: [uid, prizeId, problem]
      properties:
        uid: {type: [string, "null"], description: "Null for a stock."}
        prizeId: {type: [string, "null"], description: "Null for a player."}
        problem: {type: string}
