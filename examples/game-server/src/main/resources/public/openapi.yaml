openapi: 3.1.0
info:
  title: lucky-reward player API
  version: 0.2.0
  description: >-
    Opening the chest and spinning are not idempotent. After a time-out, a lost reply or OUTCOME_UNKNOWN, read status
    and records, and never send the request again unless the player asks for it.
    Every path under /api/campaigns/demo/ is also served under /api/lucky-reward/.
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
        - {name: count, in: query, required: true, schema: {type: integer, minimum: 1, maximum: 100}}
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

components:
  securitySchemes:
    PlayerId:
      type: apiKey
      in: header
      name: X-Player-Id
      description: The player's 64-bit uid in decimal. It stands in for the host's own log-in.

  parameters:
    Campaign: {name: id, in: path, required: true, description: The campaign's id., schema: {type: string}}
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
      description: Every prize of the table. The chances add up to 1, or are all 0 in an empty box.
      content: {application/json: {schema: {$ref: "#/components/schemas/Odds"}}}
    Wallet:
      description: A balance for each asset. A win reaches it a moment after the spin.
      content: {application/json: {schema: {$ref: "#/components/schemas/Wallet"}}}
    BadRequest:
      description: A header, a parameter or the body is malformed. Nothing was written.
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
            properties: {code: {enum: [BAD_REQUEST]}}
    Unauthorized:
      description: X-Player-Id is missing.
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
                  - ORDER_REVOKED
                  - CAMPAIGN_CLOSED
                  - CAMPAIGN_PAUSED
                  - CYCLE_COMPLETE
                  - CHEST_NOT_OPENED
                  - CHEST_ALREADY_OPENED
                  - UNKNOWN_WHEEL
                  - BOX_EMPTY
                  - NO_SPINS
                  - CONFLICT
    TooLarge:
      description: The body is over 4,096 bytes. Nothing was written.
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
      required: [version, hasChest, dailySpins, stages, milestones, pity]
      properties:
        version: {type: integer}
        hasChest: {type: boolean}
        dailySpins: {type: integer, description: "The free spins that each daily reset brings, which may be 0."}
        stages: {type: array, items: {$ref: "#/components/schemas/Stage"}}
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
      required: [spinId, wheel, prizeId, display, reward, spinAvailable, myAmount, cycleId, targetReward,
                 milestoneReward, isDuplicate]
      properties:
        spinId: {type: string}
        prizeId: {type: string}
        display: {$ref: "#/components/schemas/Display"}
        reward: {$ref: "#/components/schemas/Reward"}
        spinAvailable: {type: integer, format: int64}
        myAmount: {type: integer, format: int64}
        cycleId: {type: integer, format: int64}
        targetReward: {oneOf: [{$ref: "#/components/schemas/Reward"}, {type: "null"}]}
        wheel: {type: string, description: "Empty for the unnamed wheel and for a chest's table."}
        milestoneReward: {oneOf: [{$ref: "#/components/schemas/Reward"}, {type: "null"}]}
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
        spinsMade: {type: integer, format: int64, description: "Counted only for stages and milestones."}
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
      required: [prizeId, display, reward, chance, exactChance, availability, copies, copiesLeft]
      properties:
        prizeId: {type: string}
        display: {$ref: "#/components/schemas/Display"}
        reward: {$ref: "#/components/schemas/Reward"}
        chance: {type: number, minimum: 0, maximum: 1}
        exactChance: {type: string, pattern: "^[0-9]+/[0-9]+$"}
        availability: {type: string, enum: [AVAILABLE, SOLD_OUT, CAPPED]}
        copies: {type: [integer, "null"], format: int64, description: "In a full box. Null if the wheel is not a box."}
        copiesLeft: {type: [integer, "null"], format: int64}
    PityCount:
      type: object
      additionalProperties: false
      required: [rule, misses, guaranteedWithin, featuredNext]
      properties:
        rule: {type: string}
        misses: {type: integer, format: int64}
        guaranteedWithin: {type: [integer, "null"], format: int64, description: "In spins. A higher rule may take that spin."}
        featuredNext: {type: boolean}
    Odds:
      type: object
      additionalProperties: false
      required: [version, wheel, misses, pity, prizes]
      properties:
        version: {type: integer}
        misses: {type: integer, format: int64, description: "Spins since the last pity prize."}
        wheel: {type: string}
        pity: {type: array, items: {$ref: "#/components/schemas/PityCount"}}
        prizes: {type: array, items: {$ref: "#/components/schemas/Chance"}}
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
