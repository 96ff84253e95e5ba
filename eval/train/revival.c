#include "eval/train/revival.h"

#include <string.h>

/* A revived unit takes a live one's weights times this, so it opens just where that one is shut.
 * Random weights would leave it always open or always shut, because the inputs are not centred. */
static const float MIRROR_SCALE = -0.7F;

/* A layer's units, the live ones first. */
typedef struct {
    int units[WIDTH];
    int live;
} Census;

static Census take_census(const float *bias_gradients)
{
    Census census = {0};
    int first_dead = WIDTH;
    for (int unit = 0; unit < WIDTH; unit++)
        census.units[bias_gradients[unit] != 0 ? census.live++ : --first_dead] = unit;
    /* The batch taught this layer nothing, which says nothing of its units. */
    if (census.live == 0)
        census.live = WIDTH;
    return census;
}

static int choose_live(const Census *census, Random *random)
{
    return census->units[random_below(random, census->live)];
}

static void mirror(float (*layer)[WIDTH], int inputs, int live, int dead)
{
    for (int row = 0; row <= inputs; row++)
        layer[row][dead] = MIRROR_SCALE * layer[row][live];
}

/* The next layer reads the sum over all regions, so a unit lives if any kind of region uses it. */
static int revive_regional(FloatHead *head, const FloatHead *gradients, Random *random)
{
    float use[WIDTH] = {0};
    for (int kind = 0; kind < REGION_KINDS; kind++)
        for (int unit = 0; unit < WIDTH; unit++)
            use[unit] += (float)(gradients->region[kind][CHANNELS][unit] != 0);
    const Census census = take_census(use);
    for (int i = census.live; i < WIDTH; i++) {
        const int dead = census.units[i], live = choose_live(&census, random);
        for (int kind = 0; kind < REGION_KINDS; kind++)
            mirror(head->region[kind], CHANNELS, live, dead);
        memset(head->joint[REGIONAL_UNITS + dead], 0, sizeof *head->joint);
    }
    return WIDTH - census.live;
}

static int revive_joint(FloatHead *head, const FloatHead *gradients, Random *random)
{
    const Census census = take_census(gradients->joint[JOINT_INPUTS]);
    for (int i = census.live; i < WIDTH; i++) {
        const int dead = census.units[i];
        mirror(head->joint, JOINT_INPUTS, choose_live(&census, random), dead);
        memset(head->hidden[FACTS + dead], 0, sizeof *head->hidden);
        for (int block = 0; block < STEERING_BLOCKS; block++)
            memset(head->steering[block][FACTS + dead], 0, sizeof *head->steering[block]);
        memset(head->refiner.steering[FACTS + dead], 0, sizeof *head->refiner.steering);
    }
    return WIDTH - census.live;
}

static int revive_hidden(FloatHead *head, const FloatHead *gradients, Random *random)
{
    const Census census = take_census(gradients->hidden[SUMMARY_INPUTS]);
    for (int i = census.live; i < WIDTH; i++) {
        const int dead = census.units[i];
        mirror(head->hidden, SUMMARY_INPUTS, choose_live(&census, random), dead);
        for (Output output = 0; output < OUTPUT_COUNT; output++)
            head->output[output][dead] = 0;
    }
    return WIDTH - census.live;
}

/* Nothing may read a new refiner's units yet, so they are judged by their steering's gradient. */
static int revive_refiner(FloatRefiner *refiner, const FloatRefiner *gradients, Random *random)
{
    const Census census = take_census(gradients->steering[SUMMARY_INPUTS]);
    for (int i = census.live; i < WIDTH; i++) {
        const int dead = census.units[i];
        mirror(refiner->layer, REFINER_INPUTS, choose_live(&census, random), dead);
        for (int row = 0; row <= SUMMARY_INPUTS; row++)
            refiner->steering[row][dead] = 0;
    }
    return WIDTH - census.live;
}

int revive_units(FloatHead *head, const FloatHead *gradients, Random *random)
{
    int count = revive_regional(head, gradients, random);
    count += revive_joint(head, gradients, random);
    count += revive_refiner(&head->refiner, &gradients->refiner, random);
    return count + revive_hidden(head, gradients, random);
}
